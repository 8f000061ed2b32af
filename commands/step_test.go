package commands

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

func TestAValueNeverBecomesAFlag(t *testing.T) {
	for _, value := range []string{"", "-", "--", "--submit", "-q", "a,b", "a=b", "${x}", " \n"} {
		call, err := newStepExecutor(nil).parse("attr", playbooks.Values{"selector": value, "name": value, "text": value})
		if err != nil || call.Options.Quiet || strings.Count(fmt.Sprintf("%#v", call.Command), fmt.Sprintf("%q", value)) < 3 {
			t.Errorf("%q gave %#v, %v", value, call.Command, err)
		}
	}
}

func TestAStepInheritsNothingFromTheOneBefore(t *testing.T) {
	full := playbooks.Values{"selector": "a", "nth": 1, "button": "right", "offset": "1,2", "js": true, "dialog_text": "x"}
	plain := playbooks.Values{"selector": "b"}
	used := newStepExecutor(nil)
	first, _ := used.parse("click", full)
	_, _ = used.parse("click", playbooks.Values{"selector": "c", "nth": 2, "offset": "3,4", "dialog_text": "y"})
	second, _ := used.parse("click", plain)
	wantFirst, _ := newStepExecutor(nil).parse("click", full)
	wantSecond, err := newStepExecutor(nil).parse("click", plain)
	same := func(a, b Invocation) bool {
		return reflect.DeepEqual([]any{a.Command, a.Options}, []any{b.Command, b.Options})
	}
	if err != nil || !same(first, wantFirst) || !same(second, wantSecond) {
		t.Errorf("got %+v and %+v, %v", first.Command, second.Command, err)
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
		parser, _ := newStepParser(Lookup(verb.Name))
		for _, field := range parser.fields {
			key, shown := describeKey(field), field.Name
			if field.Flag != nil {
				shown = field.Flag.PlaceHolder
			}
			want, marked := map[string]vars.Syntax{"target": vars.Selector, "url": vars.URL, "js": vars.Script}[strings.ToLower(shown)]
			if strings.Contains(shown, "REF") {
				want, marked = vars.SecretRef, true
			}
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
	executor := newStepExecutor(nil)
	for b.Loop() {
		if _, err := executor.parse("click", playbooks.Values{"selector": "#save", "nth": 1}); err != nil {
			b.Fatal(err)
		}
	}
}
