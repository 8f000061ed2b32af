package grammar_test

import (
	"reflect"
	"testing"

	"tabwire/commands"
	"tabwire/commands/grammar"
	"tabwire/commands/verb"
)

// Every command is parsed, so its cost must not grow with the table.
func TestParsingAllocatesLittle(t *testing.T) {
	const most = 3000
	allocations := testing.AllocsPerRun(20, func() {
		if _, err := grammar.NewParser(commands.Table()).Line([]string{"-q", "click", "e7"}, verb.Options{}); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > most {
		t.Errorf("parsing a click allocates %.0f times; the limit is %d", allocations, most)
	}
}

// A batch holds all its lines before it runs one, so a line must not hold a grammar of its own.
func TestLaterLinesShareTheGrammar(t *testing.T) {
	const most = 600
	parser := grammar.NewParser(commands.Table())
	allocations := testing.AllocsPerRun(20, func() { _, _ = parser.Line([]string{"-q", "click", "e7"}, verb.Options{}) })
	if allocations > most {
		t.Errorf("a further click allocates %.0f times; the limit is %d", allocations, most)
	}
}

func TestALineIsUntouchedByTheNext(t *testing.T) {
	lines := [][]string{
		{"click", "e7", "--hover", "nav", "--nth", "0", "--offset", "1,2", "-s", "shop", "--dialog-text", "yes"},
		{"click", "e8", "--hover", "aside"}, {"click", "e9", "-q"}, {"click", "e10"}, {"fill", "e4", ""}, {"fill", "e5", "mug"},
	}
	shared := grammar.NewParser(commands.Table())
	var calls []verb.Invocation
	for _, words := range lines {
		call, err := shared.Line(words, verb.Options{})
		if err != nil {
			t.Fatal(err)
		}
		calls = append(calls, call)
	}
	for i, words := range lines {
		alone, _ := grammar.NewParser(commands.Table()).Line(words, verb.Options{})
		env := &verb.Env{Invocation: verb.Invocation{Verb: alone.Verb}}
		got, want := []any{calls[i].Given(env), calls[i].Command, calls[i].Options}, []any{alone.Given(env), alone.Command, alone.Options}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, and alone %+v", words, got, want)
		}
	}
}
