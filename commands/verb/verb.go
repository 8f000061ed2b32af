// Package verb says what a verb is (a Verb in the Table, and a Command), what it is given (an Env) and what it
// returns (a Result). It knows no verb; those are in the topics.
package verb

import (
	"context"

	"tabwire/playbooks"
)

// Command is a verb's arguments and flags, as a struct with kong's tags. Run never prints and never exits.
// It may return a Result together with an error, to show what there is to see despite the failure.
type Command interface {
	Run(ctx context.Context, env *Env) (Result, error)
}

// Verb is one row of the Table.
type Verb struct {
	Name    string // two words for a verb such as "state save"
	Aliases []string
	Summary string
	Example string // without the program's name
	New     func() Command
	Clock   Clock
	// Acts says that the verb changes the page or where the tab is.
	Acts bool
	// Answers says that its result is what the caller wants to read, so that a batch that ends with it shows no view.
	Answers bool
	// Enters says that it only sets fields, unless it is told to submit them.
	Enters bool
	// Leaves says that it only takes the tab off its page, so that it may run on one outside the allowed domains.
	Leaves bool
	// Bare says that it sets nothing off and must work on a stuck tab, so no allow list, route or emulation is switched on.
	Bare bool
	// Closes says that it may close the tab, which it may do outside the allowed domains only to tabwire's own.
	Closes bool
	// SetsEmulation says that it applies the session's emulation itself, so that a broken one can be dropped.
	SetsEmulation bool
	// Traits and Step are for playbooks and the action log.
	Traits playbooks.Traits
	Step   StepRules
}

// StepRules are where a verb's playbook step differs from its command line. Most verbs have none.
type StepRules struct {
	// Alias is another name for its first key.
	Alias string
	// Keys are those that only a step has, and Convert puts a step's values into the command's terms.
	Keys    []playbooks.Key
	Convert func(playbooks.Values) error
	// MayWrite says whether a step can change something on a site, for a verb that does not act on the page.
	MayWrite func(playbooks.Values) bool
}

// Of makes a table row's constructor from a command's type.
func Of[T any, P interface {
	*T
	Command
}]() Command {
	return P(new(T))
}

// Prechecker is a command with input that its grammar cannot check. A batch asks it before running any step.
// A file need not exist yet: an earlier step may write it.
type Prechecker interface{ Precheck() error }
