package record

import (
	"regexp"
	"slices"
	"strings"

	"tabwire/internal/secret"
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

// maskScript masks the values that a script itself calls credentials.
func maskScript(script string) string {
	if len(script) > 2*maxValueBytes { // The log keeps only its first words.
		return maskScript(script[:maxValueBytes]) + script[maxValueBytes:]
	}
	for _, shape := range []string{assigned, stored, inString} {
		script = maskNamedValues(script, regexp.MustCompile(shape))
	}
	return script
}

func maskNamedValues(script string, shape *regexp.Regexp) string {
	var out strings.Builder
	for at := shape.FindStringSubmatchIndex(script); at != nil; at = shape.FindStringSubmatchIndex(script) {
		at = slices.DeleteFunc(at, func(index int) bool { return index < 0 })
		name, start, end := script[at[2]:at[3]], at[4], at[5]
		// In JavaScript these names mostly mean something else.
		if secret.SensitiveParam(name) && !slices.Contains([]string{"key", "code", "credentials"}, name) {
			out.WriteString(script[:start] + secret.Mask)
			script = script[end:]
		} else {
			out.WriteString(script[:start])
			script = script[start:]
		}
	}
	return out.String() + script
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
