package grammar_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"tabwire/commands"
	"tabwire/commands/grammar"
	"tabwire/commands/verb"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

func TestAValueNeverBecomesAFlag(t *testing.T) {
	for _, value := range []string{"", "-", "--", "--submit", "-q", "a,b", "a=b", "${x}", " \n"} {
		call, err := grammar.NewParser(commands.Table()).Step("attr", playbooks.Values{"selector": value, "name": value, "text": value})
		if err != nil || call.Options.Quiet || strings.Count(fmt.Sprintf("%#v", call.Command), fmt.Sprintf("%q", value)) < 3 {
			t.Errorf("%q gave %#v, %v", value, call.Command, err)
		}
	}
}

func TestAStepInheritsNothingFromTheOneBefore(t *testing.T) {
	full := playbooks.Values{"selector": "a", "nth": 1, "button": "right", "offset": "1,2", "js": true, "dialog_text": "x"}
	plain := playbooks.Values{"selector": "b"}
	used := grammar.NewParser(commands.Table())
	first, _ := used.Step("click", full)
	_, _ = used.Step("click", playbooks.Values{"selector": "c", "nth": 2, "offset": "3,4", "dialog_text": "y"})
	second, _ := used.Step("click", plain)
	wantFirst, _ := grammar.NewParser(commands.Table()).Step("click", full)
	wantSecond, err := grammar.NewParser(commands.Table()).Step("click", plain)
	same := func(a, b verb.Invocation) bool {
		return reflect.DeepEqual([]any{a.Command, a.Options}, []any{b.Command, b.Options})
	}
	if err != nil || !same(first, wantFirst) || !same(second, wantSecond) {
		t.Errorf("got %+v and %+v, %v", first.Command, second.Command, err)
	}
}

// A key that holds a target, a URL, a file or a script but does not say so would get values unescaped.
func TestEveryVerbDescribesItsKeys(t *testing.T) {
	for _, action := range (grammar.Catalog{Table: commands.Table()}).Actions() {
		row := grammar.Catalog{Table: commands.Table()}.Verb(action)
		if row == nil {
			t.Errorf("%s has no valid grammar", action)
			continue
		}
		for i, field := range grammar.StepFields(commands.Table().Lookup(row.Name)) {
			key, shown := row.Keys[i], field.Name
			if field.Flag != nil {
				shown = field.Flag.PlaceHolder
			}
			want, marked := map[string]vars.Syntax{"target": vars.Selector, "url": vars.URL, "js": vars.Script}[strings.ToLower(shown)]
			if strings.Contains(shown, "REF") {
				want, marked = vars.SecretRef, true
			}
			if (shown == "PATH" || strings.EqualFold(shown, "file")) && key.Syntax != vars.Path && !strings.HasPrefix(row.Name, "cookies") {
				want, marked = vars.Source, true
			}
			if marked && key.Syntax != want {
				t.Errorf("%s: %s needs the tag step:%q", action, key.Name, want)
			}
		}
	}
}

func TestBuiltInPlaybooksAreValid(t *testing.T) {
	library := playbooks.Library{Catalog: grammar.Catalog{Table: commands.Table()}}
	for _, source := range library.Sources() {
		book, err := library.Open(source)
		if err == nil {
			err = book.CheckDeclared(nil)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func BenchmarkStepInvocation(b *testing.B) {
	steps := grammar.NewParser(commands.Table())
	for b.Loop() {
		if _, err := steps.Step("click", playbooks.Values{"selector": "#save", "nth": 1}); err != nil {
			b.Fatal(err)
		}
	}
}
