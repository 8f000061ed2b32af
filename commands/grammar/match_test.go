package grammar_test

import (
	"slices"
	"testing"

	"tabwire/commands"
	"tabwire/commands/grammar"
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// One parser serves all the lines of a batch and steps of a playbook, and -m adds up within one of them only.
func TestMatchesBelongToOneCommand(t *testing.T) {
	parser := grammar.NewParser(commands.Table())
	for _, text := range []string{"first", "second"} {
		line, err := parser.Line([]string{"read", "-m", "other", "-m", text}, verb.Options{})
		if err != nil || !slices.Equal(line.Options.Match.List(), []string{"other", text}) || line.Options.Choice().Match != text {
			t.Errorf("the line has %q, %v", line.Options.Match, err)
		}
		step, err := parser.Step("read", playbooks.Values{"match": text})
		if err != nil || !slices.Equal(step.Options.Match.List(), []string{text}) {
			t.Errorf("the step has %q, %v", step.Options.Match, err)
		}
	}
	if key := (grammar.Catalog{Table: commands.Table()}).Verb("read").Key("match"); key.Type != playbooks.Text {
		t.Errorf("match is described as %+v", key)
	}
}
