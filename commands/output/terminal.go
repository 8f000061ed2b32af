package output

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"tabwire/commands/verb"
)

// paintLabels colours the labels of an error report, for a terminal whose user has not asked for no colour.
func paintLabels(to io.Writer, report string) string {
	kind := os.Getenv("TERM")
	if kind == "" || kind == "dumb" || os.Getenv("NO_COLOR") != "" || !isTerminal(to) {
		return report
	}
	const red, cyan, plain = "\x1b[1;31m", "\x1b[36m", "\x1b[0m"
	report = strings.Replace(report, "error:", red+"error:"+plain, 1)
	return strings.Replace(report, "\nhint:", "\n"+cyan+"hint:"+plain, 1)
}

// Piped reports whether the command's text is all that a file or another program will get.
func Piped(env *verb.Env) bool { return !env.Options.JSON && !env.InSequence() && !isTerminal(env.Out) }

func isTerminal(stream io.Writer) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// IsForReading reports whether a person or an agent may be reading the command's text, which is then bounded. A pipe
// does not tell who is at its other end.
func IsForReading(env *verb.Env) bool {
	if file, isFile := env.Out.(*os.File); isFile {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return false
		}
	}
	return !env.Options.JSON && env.Step == nil
}
