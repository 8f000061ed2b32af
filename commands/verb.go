// Package commands is the verb table, and what takes a command from its words to its output.
package commands

import (
	"context"
	"slices"
	"strings"

	"tabwire/refs/view"
)

// Command is a verb's arguments and flags, as a struct with kong's tags. Run never prints and never exits.
// It may return a Result together with an error, to show what there is to see despite the failure.
type Command interface {
	Run(ctx context.Context, env *Env) (Result, error)
}

// Result is what a command has to say.
type Result struct {
	// Text is for stdout, without the last line break. Page text in it has been through internal/quote.
	Text string
	// Data is the data of the JSON output.
	Data Data
	// Value is the main value, which a playbook's output keeps.
	Value any
	// Printed says that pipe has written its lines of JSON already, so that none is to follow.
	Printed bool

	seen *view.View     // what an action showed, in which the log looks for a confirmation
	said []view.Control // what Text describes in full, which a batch's last view need not repeat
}

// Data is a JSON object.
type Data = map[string]any

// Clock says how long a verb may take without --timeout.
type Clock int

const (
	// ElementClock gives an element 5s to become ready, and the whole command 30s.
	ElementClock Clock = iota
	// LongClock gives 30s to both: for navigation, waits and downloads.
	LongClock
	// OwnClock sets no deadline: the verb runs others, or waits for a person, and keeps its own time.
	OwnClock
)

// Verb is one row of the table. The command line, batches, playbooks, help and the reference all read it.
type Verb struct {
	Name    string // two words for a verb such as "state save"
	Aliases []string
	Summary string
	Example string // without the program's name
	New     func() Command
	Clock   Clock
	// Acts says that the verb changes the page or where the tab is.
	Acts bool
}

// Group is the verbs that help lists under one title.
type Group struct {
	Title string
	Verbs []Verb
}

// of makes a table row's constructor from a command's type.
func of[T any, P interface {
	*T
	Command
}]() Command {
	return P(new(T))
}

// Verbs lists every verb, in the table's order.
func Verbs() []*Verb {
	var verbs []*Verb
	for _, group := range Groups() {
		for i := range group.Verbs {
			verbs = append(verbs, &group.Verbs[i])
		}
	}
	return verbs
}

// Lookup finds a verb by its name or an alias, or returns nil.
func Lookup(name string) *Verb {
	for _, verb := range Verbs() {
		if verb.Name == name || slices.Contains(verb.Aliases, name) {
			return verb
		}
	}
	return nil
}

// subverbs lists the second words of the verbs whose first is the given one.
func subverbs(first string) []string {
	var seconds []string
	for _, verb := range Verbs() {
		if second, ok := strings.CutPrefix(verb.Name, first+" "); ok {
			seconds = append(seconds, second)
		}
	}
	return seconds
}
