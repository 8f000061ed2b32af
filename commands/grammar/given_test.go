package grammar_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/kballard/go-shellquote"

	"tabwire/commands"
	"tabwire/commands/grammar"
	"tabwire/commands/verb"
	"tabwire/playbooks"
	"tabwire/playbooks/record"
)

// No verb has recording code of its own, so each one's example must come back from the log as the same command.
func TestEveryLoggedVerbComesBackFromTheLog(t *testing.T) {
	for _, row := range commands.Table().Verbs() {
		described := grammar.Catalog{Table: commands.Table()}.Verb(row.Name)
		if described == nil || (!row.Acts && commands.Table().Logging(row) == verb.LogActions) {
			continue
		}
		words, _ := shellquote.Split(row.Example)
		// A verb that works only in a batch has the first line of one.
		if words[0] == "batch" && row.Name != "batch" {
			words, _ = shellquote.Split(words[1])
		}
		call, err := grammar.NewParser(commands.Table()).Line(words, verb.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var entry record.Entry
		args := map[string]any{}
		for _, arg := range call.Given(&verb.Env{Invocation: verb.Invocation{Verb: &verb.Verb{}}}) {
			args[arg.Name] = arg.Value
		}
		line, _ := json.Marshal(record.Entry{Args: args})
		if err := json.Unmarshal(line, &entry); err != nil {
			t.Fatal(err)
		}
		values := playbooks.Values{}
		for name, value := range entry.Args {
			if values[name], err = described.Key(name).Convert(value); err != nil {
				t.Errorf("%s: %v", row.Example, err)
			}
		}
		step, err := grammar.NewParser(commands.Table()).Step(row.Name, values)
		if err != nil || (!reflect.DeepEqual(step.Command, call.Command) && row.Name != "pause") {
			t.Errorf("%s is logged as %s, which gives %+v, %v", row.Example, line, step.Command, err)
		}
	}
}
