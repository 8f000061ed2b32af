package verb

import (
	"slices"
	"strings"
)

// Table is all the verbs. The command line, batches, playbooks, help and the reference read it.
type Table []Group

// Group is the verbs that help lists under one title.
type Group struct {
	Title string
	Verbs []Verb
	Logs  Logging
}

// Verbs lists every verb, in the table's order.
func (t Table) Verbs() []*Verb {
	var rows []*Verb
	for _, group := range t {
		for i := range group.Verbs {
			rows = append(rows, &group.Verbs[i])
		}
	}
	return rows
}

// Lookup finds a verb by its name or an alias, or returns nil.
func (t Table) Lookup(name string) *Verb {
	_, row := t.find(name)
	return row
}

func (t Table) find(name string) (Group, *Verb) {
	for _, group := range t {
		for i := range group.Verbs {
			if row := &group.Verbs[i]; row.Name == name || slices.Contains(row.Aliases, name) {
				return group, row
			}
		}
	}
	return Group{}, nil
}

// FirstWords lists the verbs' names, with one entry for a family such as state.
func (t Table) FirstWords() []string {
	var words []string
	for _, row := range t.Verbs() {
		if first, _, _ := strings.Cut(row.Name, " "); !slices.Contains(words, first) {
			words = append(words, first)
		}
	}
	return words
}

// SecondWords lists the rest of each name in a family.
func (t Table) SecondWords(first string) []string {
	var words []string
	for _, row := range t.Verbs() {
		if second, ok := strings.CutPrefix(row.Name, first+" "); ok {
			words = append(words, second)
		}
	}
	return words
}

// Logging says what the action log keeps of a group's verbs.
type Logging int

const (
	// LogAll keeps every command that reached a tab.
	LogAll Logging = iota
	// LogWithoutValues is for checks, whose answers are no output of a task.
	LogWithoutValues
	// LogActions leaves out what is no part of a task: a look that only the reader needed, and tabwire's own affairs.
	LogActions
)

// Logging says what the action log keeps of a verb.
func (t Table) Logging(row *Verb) Logging {
	group, _ := t.find(row.Name)
	return group.Logs
}
