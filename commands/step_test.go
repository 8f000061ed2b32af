package commands

import (
	"fmt"
	"strings"
	"testing"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

func TestAValueNeverBecomesAFlag(t *testing.T) {
	for _, value := range []string{"", "-", "--", "--submit", "-q", "a,b", "a=b", "${x}", " \n"} {
		call, err := stepInvocation(Lookup("attr"), playbooks.Values{"selector": value, "name": value, "text": value})
		if err != nil || call.Options.Quiet || strings.Count(fmt.Sprintf("%#v", call.Command), fmt.Sprintf("%q", value)) < 3 {
			t.Errorf("%q gave %#v, %v", value, call.Command, err)
		}
	}
}

// A key that holds a target, a URL or a script but does not say so would get values unescaped.
func TestEveryVerbDescribesItsKeys(t *testing.T) {
	for _, action := range (stepCatalog{}).Actions() {
		verb := stepCatalog{}.Verb(action)
		if verb == nil {
			t.Errorf("%s has no valid grammar", action)
			continue
		}
		parser, _ := grammar(Lookup(verb.Name).New(), &Options{})
		for _, field := range stepFields(parser.Model, Lookup(verb.Name)) {
			key, shown := describeKey(field), field.Name
			if field.Flag != nil {
				shown = field.Flag.PlaceHolder
			}
			want, marked := map[string]vars.Syntax{"target": vars.Selector, "url": vars.URL, "js": vars.Script, "ref": vars.SecretRef}[strings.ToLower(shown)]
			if marked && key.Syntax != want {
				t.Errorf("%s: %s needs the tag step:%q", action, key.Name, want)
			}
		}
	}
}

func TestBuiltInPlaybooksAreValid(t *testing.T) {
	library := playbooks.Library{Catalog: stepCatalog{}}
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
	for b.Loop() {
		if _, err := stepInvocation(Lookup("click"), playbooks.Values{"selector": "#save", "nth": 1}); err != nil {
			b.Fatal(err)
		}
	}
}
