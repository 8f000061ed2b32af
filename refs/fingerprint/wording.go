package fingerprint

import (
	"slices"
	"strings"
	"unicode"
)

func split(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// sameWords ignores letter case and punctuation, unless there is nothing else, as in + and -, or #3 and 3.
func sameWords(one, other string) bool {
	return one == other || (hasLetters(one) && slices.Equal(split(one), split(other)))
}

func hasLetters(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// gist is a name's words, each in its first wording, without fillers.
func gist(text string) []string {
	var kept []string
	for words := split(withoutCount(text)); len(words) > 0; words = words[1:] {
		word := words[0]
		if len(words) > 1 && lexicon()[word+" "+words[1]].word != "" {
			word, words = word+" "+words[1], words[1:]
		}
		if known, ok := lexicon()[word]; ok {
			word = known.word
		}
		last := strings.Join(kept[max(len(kept)-1, 0):], "")
		spelledOut := (word == "address" && last == "email") || (word == "number" && last == "phone")
		// A lone letter that ends a name is its label, as in Plan A.
		filler := listed(fillers, word) && (len(word) > 1 || len(words) > 1)
		if !filler && !spelledOut {
			kept = append(kept, word)
		}
	}
	return kept
}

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
	if len(lost) == 0 && len(before) > 0 && !slices.ContainsFunc(before, isAction) {
		// View logs says no more than Logs.
		gained, after = without(gained, []string{"open"}), without(after, []string{"open"})
	}
	differing := slices.Concat(lost, gained)
	switch {
	case slices.ContainsFunc(gained, isAction) && slices.ContainsFunc(before, isAction),
		slices.ContainsFunc(gained, func(word string) bool { return listed(undoings, word) }),
		negates(before, after), negates(after, before):
		return opposed
	case len(lost) == len(before):
		return unrelated
	case slices.ContainsFunc(differing, func(word string) bool { return listed(qualifiers, word) }):
		return opposed
	case slices.Contains(differing, "as") && slices.ContainsFunc(before, isAction):
		return opposed
	case slices.ContainsFunc(differing, isAction):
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

func negates(words, others []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(others, "un"+word) })
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}
