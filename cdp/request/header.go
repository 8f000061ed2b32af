package request

import (
	"net/http"
	"strings"
	"unicode"

	"tabwire/internal/fault"
)

// ParseHeaders reads "Name: value" lines. An error never repeats a value, which may be a token.
func ParseHeaders(lines []string) (http.Header, error) {
	header := http.Header{}
	for i, line := range lines {
		name, value, found := strings.Cut(line, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !found || !IsToken(name) || strings.ContainsFunc(value, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }) {
			return nil, fault.New("bad_header", "header %d is not a name, a colon and a value on one line", i+1).
				WithHint("write it as in --header 'Accept: application/json'")
		}
		header.Add(name, value)
	}
	return header, nil
}

// IsToken reports whether a word can be a method or a header's name.
func IsToken(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r) })
}
