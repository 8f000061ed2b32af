// Package peers translates the verbs and flags that agents know from agent-browser and playwright-cli into hints.
package peers

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed spellings.txt
var spellings string

// Spelling is what other tools call something, and the hint that says it our way.
type Spelling struct {
	Theirs []string
	Hint   string
}

// All lists the spellings.
func All() []Spelling {
	var all []Spelling
	for line := range strings.Lines(spellings) {
		if theirs, hint, found := strings.Cut(line, " => "); found && line[0] != '#' {
			all = append(all, Spelling{Theirs: strings.Split(strings.TrimSpace(theirs), ", "), Hint: strings.TrimSpace(hint)})
		}
	}
	return all
}

// Verb returns the hint for another tool's verb and the word after it, or "".
func Verb(name, second string) string { return hint(name+" "+second, name) }

// Flag returns the hint for another tool's flag on one of our verbs, or "".
func Flag(verb, flag string) string { return hint(verb+" "+flag, flag) }

// Arguments returns the hint for one of our verbs that was given more arguments than it takes, or "".
func Arguments(verb, first string) string { return hint(verb+" "+first, verb+" ...") }

func hint(closestFirst ...string) string {
	all := All()
	for _, theirs := range closestFirst {
		if at := slices.IndexFunc(all, func(each Spelling) bool { return slices.Contains(each.Theirs, theirs) }); at >= 0 {
			return all[at].Hint
		}
	}
	return ""
}
