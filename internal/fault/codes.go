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

// Lookup returns a code's exit status and meaning.
func Lookup(code string) (exit int, meaning string, found bool) {
	for line := range strings.Lines(codes) {
		if name, rest, _ := strings.Cut(line, " "); name == code {
			status, meaning, _ := strings.Cut(rest, " ")
			exit, _ = strconv.Atoi(status)
			return exit, strings.TrimSpace(meaning), true
		}
	}
	return 0, "", false
}

// exitOf gives a code that is not in the registry the status of a plain failure. A test finds such codes.
func exitOf(code string) int {
	if exit, _, found := Lookup(code); found {
		return exit
	}
	return ExitFailed
}
