package fingerprint

import (
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/lexicon"
)

func split(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// sameWords ignores letter case and punctuation, unless there is nothing else, as in + and -, or #3 and 3.
func sameWords(one, other string) bool {
	return one == other || (hasLetters(one) && slices.Equal(split(one), split(other)))
}

func hasLetters(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func gist(text string) []string { return lexicon.Gist(split(withoutCount(text))) }

// withoutCount drops the number of Inbox (3).
func withoutCount(text string) string {
	if before, count, found := strings.Cut(text, " ("); found && strings.Trim(count, "0123456789") == ")" {
		return before
	}
	return text
}

// likeness is how two names compare, from least to most alike.
type likeness int

const (
	opposed likeness = iota // they name different actions, or one is a qualified form of the other
	unrelated
	renumbered // they differ in numbers alone
	extended   // one has all the words of the other, and more
	reworded
	identical
)

// compareNames takes the words of context as given: in the section Profile, Save profile says no more than Save.
func compareNames(then, now, context string) likeness {
	if sameWords(then, now) {
		return identical
	}
	if !hasLetters(then + now) {
		return unrelated
	}
	before, after := gist(then), gist(now)
	lost, gained := without(before, after), without(after, before)
	if len(lost) == 0 && len(before) > 0 && !slices.ContainsFunc(before, lexicon.IsAction) {
		// View logs says no more than Logs.
		gained, after = without(gained, []string{"open"}), without(after, []string{"open"})
	}
	differing := slices.Concat(lost, gained)
	switch {
	case slices.ContainsFunc(gained, lexicon.IsAction) && slices.ContainsFunc(before, lexicon.IsAction),
		slices.ContainsFunc(gained, lexicon.IsUndoing),
		lexicon.Negates(before, after), lexicon.Negates(after, before):
		return opposed
	case len(lost) == len(before):
		return unrelated
	case slices.ContainsFunc(differing, lexicon.IsQualifier):
		return opposed
	case slices.Contains(differing, "as") && slices.ContainsFunc(before, lexicon.IsAction):
		return opposed
	case slices.ContainsFunc(differing, lexicon.IsAction):
		return unrelated
	case len(differing) == 0 && slices.Equal(before, after):
		return reworded
	case len(differing) == 0:
		return unrelated // Euros to dollars is not Dollars to euros.
	case !slices.ContainsFunc(differing, func(word string) bool { return !strings.ContainsFunc(word, unicode.IsDigit) }):
		return renumbered
	case len(lost) > 0 && len(gained) > 0:
		return unrelated
	case len(without(differing, gist(context))) == 0:
		return reworded
	}
	return extended
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}
