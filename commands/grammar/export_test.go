package grammar

import (
	"github.com/alecthomas/kong"

	"tabwire/commands/verb"
)

// StepFields are the fields behind a valid verb's keys, in their order. The table imports this package, so the
// tests that go through it stand outside.
func StepFields(row *verb.Verb) []*kong.Value {
	grammar, _ := newVerbGrammar(row, true)
	return grammar.fields
}
