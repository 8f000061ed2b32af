package commands

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/kballard/go-shellquote"

	"tabwire/playbooks"
	"tabwire/playbooks/record"
)

// No verb has recording code of its own, so each one's example must come back from the log as the same command.
func TestEveryLoggedVerbComesBackFromTheLog(t *testing.T) {
	for _, verb := range Verbs() {
		if !isLogged(verb) || !isStep(verb) {
			continue
		}
		words, _ := shellquote.Split(verb.Example)
		call, err := Parse(words, Options{})
		if err != nil {
			t.Fatal(err)
		}
		var entry record.Entry
		args := map[string]any{}
		for _, arg := range (&Env{Verb: &Verb{}}).givenArgs(call.fields) {
			args[arg.Name] = arg.Value
		}
		line, _ := json.Marshal(record.Entry{Args: args})
		if err := json.Unmarshal(line, &entry); err != nil {
			t.Fatal(err)
		}
		described, values := stepCatalog{}.Verb(verb.Name), playbooks.Values{}
		for name, value := range entry.Args {
			if values[name], err = described.Key(name).Convert(value); err != nil {
				t.Errorf("%s: %v", verb.Example, err)
			}
		}
		step, err := newStepExecutor(nil).parse(verb.Name, values)
		if err != nil || (!reflect.DeepEqual(step.Command, call.Command) && verb.Name != "pause") {
			t.Errorf("%s is logged as %s, which gives %+v, %v", verb.Example, line, step.Command, err)
		}
	}
}
