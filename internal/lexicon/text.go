package lexicon

import (
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/phrase"
)

// Text is a text whose meaning can be asked for.
type Text struct{ words phrase.Words }

// Of reads a name or a message.
func Of(text string) Text { return Text{phrase.WordsOf(text)} }

// OfMarkup reads an id, a class or a URL, in which a capital may start a word. "signIn" is "sign in".
func OfMarkup(text string) Text {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return Of(spaced.String())
}

// String is the text's words, with a space between each two.
func (t Text) String() string { return string(t.words) }

// Words is about how many words the text has.
func (t Text) Words() int { return t.words.Count() }

// Is reports whether the whole text is a phrase of one of the intents.
func (t Text) Is(intents ...Intent) bool { return t.matches(phrase.Words.Is, intents) }

// Starts reports whether the text begins with such a phrase.
func (t Text) Starts(intents ...Intent) bool { return t.matches(phrase.Words.Starts, intents) }

// Has reports whether such a phrase stands anywhere in the text.
func (t Text) Has(intents ...Intent) bool { return t.matches(phrase.Words.Has, intents) }

// Without is the text less the phrases of the intents.
func (t Text) Without(intents ...Intent) Text {
	var patterns []phrase.Pattern
	for _, intent := range intents {
		patterns = append(patterns, t.patterns(intent)...)
	}
	return Text{t.words.Without(patterns)}
}

func (t Text) matches(test func(phrase.Words, phrase.Pattern) bool, intents []Intent) bool {
	return t.words != "" && slices.ContainsFunc(intents, func(intent Intent) bool {
		return slices.ContainsFunc(t.patterns(intent), func(pattern phrase.Pattern) bool { return test(t.words, pattern) })
	})
}

func (t Text) patterns(intent Intent) []phrase.Pattern {
	return question{intent, foldsToASCII(string(t.words))}.patterns()
}
