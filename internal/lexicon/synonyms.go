package lexicon

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// synonymsFile is for telling whether two names are those of one control, and has only English. An "action" or a "thing"
// is a line of its usual wordings. The other lines are lists of words, each in its first wording.
//
//go:embed synonyms.txt
var synonymsFile string

type thesaurus struct {
	first map[string]string   // of each wording
	lists map[string][]string // by key; "action" has the first wordings
}

var synonyms = sync.OnceValue(func() thesaurus {
	known := thesaurus{map[string]string{}, map[string][]string{}}
	for line := range strings.Lines(synonymsFile) {
		key, rest, _ := strings.Cut(strings.TrimSpace(line), ": ")
		words := strings.Split(rest, " | ")
		if key == "action" || key == "thing" {
			for _, wording := range words {
				known.first[wording] = words[0]
			}
			words = words[:1]
		}
		known.lists[key] = append(known.lists[key], words...)
	}
	return known
})

func listed(key, word string) bool { return slices.Contains(synonyms().lists[key], word) }

// Gist is a name's words, which are in lower case, each in its first wording and without those that add nothing.
func Gist(words []string) (kept []string) {
	for first := synonyms().first; len(words) > 0; words = words[1:] {
		word := words[0]
		if len(words) > 1 && first[word+" "+words[1]] != "" {
			word, words = word+" "+words[1], words[1:]
		}
		if known, ok := first[word]; ok {
			word = known
		}
		spelledOut := len(kept) > 0 && listed("spelled-out", kept[len(kept)-1]+" "+word)
		// A lone letter that ends a name is its label, as in Plan A.
		filler := listed("filler", word) && (len(word) > 1 || len(words) > 1)
		if !filler && !spelledOut {
			kept = append(kept, word)
		}
	}
	return kept
}

// IsAction reports whether a word of a Gist says what a control does. Names with different actions are never one control's.
func IsAction(word string) bool { return listed("action", word) }

// IsUndoing reports whether such a word is an action that no other name turns into.
func IsUndoing(word string) bool { return listed("undoing", word) }

// IsQualifier reports whether such a word turns a control into its sibling: Save draft is not Save.
func IsQualifier(word string) bool { return listed("qualifier", word) }

// Negates reports whether one Gist has the opposite of a word in another.
func Negates(words, others []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(others, "un"+word) })
}
