package phrase

import (
	"strings"
	"unicode"
)

// List is phrases in lower case, parted by "|". One that ends in "*" matches any ending of its last word.
// It is a string so that it can be a constant, which costs nothing at start-up.
type List string

// Text is a text reduced to its words.
type Text string

// Of reduces a text to its words. An apostrophe does not part them, so "don't" is "dont".
func Of(text string) Text {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text))
	return Text(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " "))
}

// Words counts the words.
func (t Text) Words() int { return len(strings.Fields(string(t))) }

// Is reports whether the whole text is one of the phrases.
func (t Text) Is(list List) bool {
	return t != "" && strings.Contains("|"+string(list)+"|", "|"+string(t)+"|")
}

// Has reports whether one of the phrases stands anywhere in the text.
func (t Text) Has(list List) bool { return t.match(list, strings.Contains) }

// Starts reports whether the text begins with one of the phrases.
func (t Text) Starts(list List) bool { return t.match(list, strings.HasPrefix) }

func (t Text) match(list List, test func(text, phrase string) bool) bool {
	padded := " " + string(t) + " "
	for each := range strings.SplitSeq(string(list), "|") {
		if test(padded, strings.TrimSuffix(" "+each+" ", "* ")) {
			return true
		}
	}
	return false
}
