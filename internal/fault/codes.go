package fault

import (
	_ "embed"
	"strconv"
	"strings"
)

// codes is the one registry: a line for each code, with its exit status and its meaning.
//
//go:embed codes.txt
var codes string

// exitOf gives a code that is not in the registry the status of a plain failure. A test finds such codes.
func exitOf(code string) int {
	_, line, found := strings.Cut("\n"+codes, "\n"+code+" ")
	if !found {
		return ExitFailed
	}
	status, _, _ := strings.Cut(line, " ")
	exit, _ := strconv.Atoi(status)
	return exit
}
