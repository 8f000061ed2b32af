// Package quote keeps text from pages and users inert on a terminal, in a model's context and in a hint.
package quote

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text puts s in double quotes, on one line.
func Text(s string) string {
	return `"` + escape(s, func(r rune) bool { return r == '"' || r == '\\' || unsafe(r) }) + `"`
}

// Line keeps s on one line, without quotes.
func Line(s string) string { return escape(s, unsafe) }

// Block keeps line breaks and tabs, and escapes every other control character.
func Block(s string) string {
	return escape(s, func(r rune) bool { return r != '\n' && r != '\t' && unsafe(r) })
}

// Margin is Block with "| " before each line but the first, so that none passes for a line of the output around it.
func Margin(s string) string { return strings.ReplaceAll(Block(s), "\n", "\n| ") }

// JSON is Block for a JSON document, which keeps its meaning.
func JSON(document string) string {
	var out strings.Builder
	for _, r := range document {
		switch {
		case r == '\r': // It can only be white space.
		case r > '~' && unsafe(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// DrivesTerminal reports whether s holds a control character other than white space, a data separator or DEL.
func DrivesTerminal(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool {
		return unicode.IsControl(r) && !strings.ContainsRune("\t\n\v\f\r\x1c\x1d\x1e\x1f\x7f", r)
	})
}

// Shell makes s one word of a POSIX shell's command line.
func Shell(s string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:=@,+%", r)
	}
	if s != "" && !strings.ContainsFunc(s, special) {
		return s
	}
	return "'" + strings.ReplaceAll(Line(s), "'", `'\''`) + "'"
}

// Clip shortens s to at most limit characters, and marks the cut.
func Clip(s string, limit int) string {
	if len(s) <= limit || utf8.RuneCountInString(s) <= limit {
		return s
	}
	return strings.TrimRight(string([]rune(s)[:max(limit-1, 0)]), " ") + "…"
}

// unsafe reports the characters that can end a line, drive a terminal or reorder the text around them.
func unsafe(r rune) bool {
	return unicode.IsControl(r) || (r >= 0x2028 && r <= 0x202e) || (r >= 0x2066 && r <= 0x2069)
}

func escape(s string, needs func(rune) bool) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, needs) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if needs(r) {
			quoted := strconv.QuoteToASCII(string(r))
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
