package vars

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// IsName reports whether text can name a variable.
func IsName(text string) bool {
	for at, r := range text {
		continues := unicode.IsDigit(r) || unicode.IsMark(r) || r == '-'
		if !unicode.IsLetter(r) && r != '_' && (at == 0 || !continues) {
			return false
		}
	}
	return text != ""
}

// Fold reduces a name to what people keep constant when they retype it: "E-mail " and "email" fold alike.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(name))
}

// Match returns the one of names that a heading in a user's file stands for, or "".
func Match(heading string, names []string) string {
	match, folded := "", Fold(heading)
	for _, name := range names {
		if name == heading {
			return name
		}
		if match == "" && folded != "" && Fold(name) == folded {
			match = name
		}
	}
	return match
}

// NamedIn returns the names that JavaScript reads as vars.name or vars["name"].
func NamedIn(script string) (names []string) {
	for _, after := range strings.Split(script, "vars")[1:] {
		ends := func(r rune) bool { return !IsName("_"+string(r)) || (r == '-' && after[0] != '[') }
		name := strings.TrimLeft(after, `?.["'`)
		if len(name) == len(after) {
			continue
		}
		if end := strings.IndexFunc(name, ends); end >= 0 {
			name = name[:end]
		}
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}
