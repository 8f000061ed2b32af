package record

import (
	"regexp"
	"slices"
	"strings"

	"tabwire/internal/credential"
)

// The ways in which a script gives a name a value. The groups are the name and the value.
const (
	literal = `(?:"((?:[^"\\\n]|\\.)+)"|'((?:[^'\\\n]|\\.)+)'|` + "`([^`$]+)`" + `)\s*(?:[^+\s]|$)`
	// As in password: "x", token = 'x' and querySelector("#password").value = "x".
	assigned = `([\w-]+)["'\])]*(?:\.value)?\s*(?::|[=!]=?=?)\s*` + literal
	stored   = `setItem\(\s*["']([^"']+)["']\s*,\s*` + literal
	// As in a URL, a form's body or a cookie.
	inString = `[?&"'` + "`" + `]([\w-]+)=([^&#;$\s\\"'` + "`" + `]+)`
)

// credentialsInScript finds the values that a script itself calls credentials, and those that give themselves away.
func credentialsInScript(script string) []credential.Match {
	script = script[:min(len(script), 2*maxValueBytes)] // Of a longer one the log keeps only the first words.
	found := credential.InText(script)
	for _, shape := range []string{assigned, stored, inString} {
		found = append(found, credential.InPairs(script, regexp.MustCompile(shape), isParameter)...)
	}
	// In JavaScript these names mostly mean something else.
	return slices.DeleteFunc(found, func(match credential.Match) bool {
		return slices.Contains([]string{"key", "code", "credentials"}, match.Name)
	})
}

// inScript reads a secret from vars, in the middle of the string that held it: JavaScript is never substituted.
func inScript(before, placeholder string) string {
	variable := "vars." + strings.Trim(placeholder, "{}")
	if mark := openQuote(before); mark != "" {
		return mark + " + " + variable + " + " + mark
	}
	return variable
}

// openQuote returns the mark that began the string in which a piece of script ends, or "".
func openQuote(script string) (open string) {
	for at := 0; at < len(script); at++ {
		switch next := script[at : at+1]; {
		case next == `\`:
			at++
		case open == "" && strings.ContainsAny(next, "\"'`"):
			open = next
		// Only a template goes on over lines, so an apostrophe in a comment is forgotten there.
		case next == open, next == "\n" && open != "`":
			open = ""
		}
	}
	return open
}
