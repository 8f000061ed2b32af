package grammar_test

import (
	"testing"

	"tabwire/commands"
	"tabwire/commands/grammar"
	"tabwire/commands/verb"
)

// Every command and every line of a batch is parsed, so its cost must not grow with the table.
func TestParsingAllocatesLittle(t *testing.T) {
	const most = 3000
	allocations := testing.AllocsPerRun(20, func() {
		if _, err := grammar.Parse(commands.Table(), []string{"-q", "click", "e7"}, verb.Options{}); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > most {
		t.Errorf("parsing a click allocates %.0f times; the limit is %d", allocations, most)
	}
}
