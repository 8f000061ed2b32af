package commands

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// paintLabels colours the labels of an error report, for a terminal whose user has not asked for no colour.
func paintLabels(to io.Writer, report string) string {
	file, isFile := to.(*os.File)
	kind := os.Getenv("TERM")
	if !isFile || kind == "" || kind == "dumb" || os.Getenv("NO_COLOR") != "" || !term.IsTerminal(int(file.Fd())) {
		return report
	}
	const red, cyan, plain = "\x1b[1;31m", "\x1b[36m", "\x1b[0m"
	report = strings.Replace(report, "error:", red+"error:"+plain, 1)
	return strings.Replace(report, "\nhint:", "\n"+cyan+"hint:"+plain, 1)
}
