package record

import (
	"regexp"
	"strings"
	"unicode"

	"tabwire/internal/secret"
)

const (
	// A shorter value is in too many other texts to be masked there too.
	shortestEcho = 4
	// A longer run of letters or of digits does not occur by chance.
	longestWord = 11
)

// echoes finds the credentials of earlier commands in a later one.
type echoes struct {
	anywhere secret.Redactor
	// words are those such as admin or 1234, which paths, selectors and code also hold for reasons of their own.
	words []string
}

func echoesOf(values []string) *echoes {
	var e echoes
	for _, value := range values {
		only := func(kind func(rune) bool) bool { return strings.TrimFunc(value, kind) == "" }
		if len(value) <= longestWord && (only(unicode.IsLetter) || only(unicode.IsDigit)) {
			e.words = append(e.words, value)
		} else {
			e.anywhere.Add(value)
		}
	}
	return &e
}

// redact masks a word only where it is a whole value: all of the text, of a quoted string or of a parameter.
func (e *echoes) redact(text string) string {
	text = e.anywhere.Redact(text)
	for _, word := range e.words {
		if strings.Contains(text, word) {
			text = regexp.MustCompile("(^|[='\"`])"+word+"($|[&#'\"`])").ReplaceAllString(text, "${1}"+secret.Mask+"${2}")
		}
	}
	return text
}

// maskedParts returns what stood in text where masked has its masks.
func maskedParts(text, masked string) (parts []string) {
	kept := strings.Split(masked, secret.Mask)
	text = strings.TrimPrefix(text, kept[0])
	for i, after := range kept[1:] {
		part, rest, _ := strings.Cut(text, after)
		if isLast := i == len(kept)-2; isLast {
			part = strings.TrimSuffix(text, after)
		}
		parts, text = append(parts, part), rest
	}
	return parts
}
