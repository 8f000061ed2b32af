// Package credential is the one judge of whether a value is a credential: by its name, and by its own form.
package credential

import (
	"cmp"
	"slices"
	"strings"
)

// Mask stands where a credential was. It needs no escaping in JSON, HTML, a URL or a quoted string.
const Mask = "***"

// Kind is what a credential is for. The empty Kind is no credential.
type Kind string

// The kinds, which also name the variables of a generated playbook.
const (
	Password Kind = "password"
	Code     Kind = "code"
	Token    Kind = "token"
	Card     Kind = "card"
	Account  Kind = "account"
	Identity Kind = "identity"
)

// Place is where a name stands. A request's code or key is mostly a credential; an answer's is mostly plain data.
type Place byte

// The places, by their letters in names.txt.
const (
	InField     Place = 'f'
	InParameter Place = 'p'
	InData      Place = 'd'
	inPath      Place = 'u'
)

// Match is a credential in a text: the bytes from Start up to End.
type Match struct {
	Start, End int
	// Name is what the text calls it, or else its kind.
	Name string
}

// Certain is false where the name, such as key or code, is as often that of an id.
func (m Match) Certain() bool {
	return ByName(m.Name, InData) != "" || slices.Contains([]Kind{Card, Account, Identity}, Kind(m.Name))
}

// Replace returns text with each match, in order, replaced by what with returns.
func Replace(text string, matches []Match, with func(Match) string) string {
	if len(matches) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, match := range matches {
		out.WriteString(text[done:match.Start] + with(match))
		done = match.End
	}
	return out.String() + text[done:]
}

// Merge puts matches in order, and joins those that overlap under the name of the first.
func Merge(lists ...[]Match) (merged []Match) {
	matches := slices.Concat(lists...)
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	for _, match := range matches {
		if last := len(merged) - 1; last >= 0 && match.Start < merged[last].End {
			merged[last].End = max(merged[last].End, match.End)
		} else if match.End > match.Start {
			merged = append(merged, match)
		}
	}
	return merged
}

func shifted(matches []Match, offset int) []Match {
	for i := range matches {
		matches[i].Start += offset
		matches[i].End += offset
	}
	return matches
}
