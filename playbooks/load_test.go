package playbooks_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/playbookstest"
)

func TestProblemsHaveAPlaceAndAHint(t *testing.T) {
	const child = "vars: {user: {required: true}}\nsteps: [{action: click, selector: '{user}'}]"
	for _, test := range []struct{ text, code, want string }{
		{"steps:\n  - action: clik", "unknown_action", "main.yaml:2:13: unknown action \"clik\" | did you mean click?"},
		{"steps:\n  - {action: click, selecter: a}", "unknown_key", "2:21: click has no key \"selecter\" | did you mean selector?"},
		{"steps:\n  - action: click", "missing_key", "2:5: click needs the key selector"},
		{"step: []", "unknown_key", "did you mean steps?"},
		{"steps: []", "wrong_type", "at least one step"},
		{"- action: click", "wrong_type", "a mapping with a steps key"},
		{"steps:\n  - {action: click, selector: a, nth: first}", "wrong_type", `2:39: nth must be a whole number, not "first"`},
		{"steps:\n  - {action: click, selector: a, timeout: -1}", "wrong_type", "timeout must be a duration"},
		{"steps:\n  - {action: assert, selector: a, state: gone}", "wrong_type", "one of visible, hidden"},
		{"steps:\n  - action: click\n    selector: #save", "wrong_type", "starts with #"},
		{"steps:\n  - action: click\n    selector: {row}", "wrong_type", `write "{row}"`},
		{"steps:\n  - action: click\n    selector: a\n    selector: b", "invalid_yaml", "4:5: the key \"selector\" is already on line 3"},
		{"steps:\n\t- action: click", "invalid_yaml", "2:1: a tab"},
		{"steps: [{action: click, selector: a}]\n---\nsteps: []", "invalid_yaml", "second document"},
		{"name:\u00a0a\nsteps: []", "invalid_yaml", "1:6: a no-break space"},
		{"# nothing", "invalid_yaml", "empty"},
		{"version: 2\nfuture: 1", "newer_format", "version 2"},
		{"vars: {item: a}\nsteps: [{action: click, selector: '{itme}'}]", "unknown_variable", "2:35: unknown variable itme | did you mean item?"},
		{"vars: {user: {required: true}}\nsteps: [{action: click, selector: a}]", "missing_variable", "1:8: the variable user is required"},
		{"vars: {user: {requierd: true}}\nsteps: [{action: click, selector: a}]", "unknown_key", "did you mean required?"},
		{"steps: [{action: click, selector: '{x}'}, {action: read, selector: a, output: x}]", "unknown_variable", "unknown variable x"},
		{"steps: [{action: for_each, var: x, items: [a], steps: [{action: click, selector: a}]}, {action: click, selector: '{x}'}]", "unknown_variable", "x"},
		{"steps: [{action: repeat, until: x, steps: [{action: click, selector: a}]}]", "missing_key", "max"},
		{"steps: [{action: click, selector: a, if: 'a == b'}]", "wrong_type", "a condition is"},
		{"steps: [{action: set, var: x}]", "missing_key", "var and value"},
		{"vars: {n: A}\nsteps: [{action: fill, selector: a, secret: 'env://{n}'}]", "bad_secret_ref", "no variable"},
		{"steps: [{action: invoke, playbook: child.yaml}]", "missing_variable", "child needs the variable user (child.yaml:1:8)"},
		{"steps: [{action: invoke, playbook: child, vars: {usr: a}}]", "unknown_variable", "did you mean user?"},
		{"steps: [{action: invoke, playbook: sub/loop.yaml}]", "invoke_cycle", "main.yaml → sub/loop.yaml → main.yaml"},
		{"steps: [{action: click, selector: a, on_auth_required: bad.yaml}]", "unknown_action", "bad.yaml:1:18"},
		{"steps: [{action: invoke, playbook: nowhere}]", "playbook_not_found", "1:36"},
	} {
		t.Run(test.code, func(t *testing.T) {
			book, err := playbookstest.Library(t, "main.yaml", test.text, "child.yaml", child, "bad.yaml", "steps: [{action: nope}]",
				"sub/loop.yaml", "steps: [{action: invoke, playbook: ../main.yaml}]").Load("main.yaml")
			if err == nil {
				err = book.CheckGiven(nil)
			}
			if err == nil {
				t.Fatalf("accepted:\n%s", test.text)
			}
			got := fault.From(err)
			if got.Code != test.code || got.Exit != fault.ExitUsage || got.Hint == "" || !strings.Contains(got.Message+" | "+got.Hint, test.want) {
				t.Errorf("%s\ngot %+v", test.text, got)
			}
		})
	}
}

func TestAllProblemsAreListed(t *testing.T) {
	_, err := playbookstest.Library(t, "main.yaml", "steps: [{action: a}, {action: click}, {action: b}]").Load("main.yaml")
	if invalid, ok := errors.AsType[*playbooks.InvalidError](err); !ok || len(invalid.Problems) != 3 {
		t.Errorf("got %v", err)
	}
}

func TestLimits(t *testing.T) {
	var bomb strings.Builder
	bomb.WriteString("x-0: &a0 [a, a]\n")
	for i := 1; i < 60; i++ {
		fmt.Fprintf(&bomb, "x-%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for name, test := range map[string]struct{ text, code string }{
		"alias bomb":     {bomb.String(), "over_limit"},
		"long aliases":   {"x-a: &a " + strings.Repeat("a", 1<<20) + "\nx-b: [" + strings.Repeat("*a,", 100) + "]", "over_limit"},
		"alias to self":  {"steps: &a [*a]", "over_limit"},
		"nested flow":    {strings.Repeat("[", 10_000) + strings.Repeat("]", 10_000), "over_limit"},
		"nested further": {strings.Repeat("{a: ", 50_000), "over_limit"},
		"nested block":   {strings.Repeat("- ", 10_000) + "a", "over_limit"},
		"dense":          {"[" + strings.Repeat("a,", 2_000_000) + "]", "over_limit"},
		"large":          {strings.Repeat("#", 9<<20), "over_limit"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := playbookstest.Library(t, "main.yaml", test.text).Load("main.yaml"); !fault.Is(err, test.code) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAnchorsMergesAndWindowsFiles(t *testing.T) {
	book := playbookstest.Load(t, "\ufeffx-slow: &slow {timeout: 9s, retry: 2}\r\nsteps:\r\n  - {<<: *slow, action: click, selector: é, retry: 1}\r\n---\r\n")
	if step := book.Steps[0]; step.Retry != 1 || step.Args.Text("timeout") != "9s" || step.Args.Text("selector") != "é" {
		t.Errorf("got %+v", step)
	}
}

func TestLookupOrder(t *testing.T) {
	library := playbookstest.Library(t, ".tabwire/playbooks/both.yml", "", "user/both.yaml", "", "user/mine.yaml", "", "mine.yaml", "", "here.yaml", "")
	for name, want := range map[string]playbooks.Place{
		"both": playbooks.InProject, "mine": playbooks.InUser, "mine.yaml": playbooks.ByPath, "here": playbooks.ByPath,
	} {
		if source, err := library.Find(name); source.Place != want {
			t.Errorf("%s: got %v, %v", name, source, err)
		}
	}
	if _, err := library.Find("boht"); err == nil || fault.From(err).Hint != "did you mean both?" {
		t.Errorf("got %v", err)
	}
}

func TestGivenVariables(t *testing.T) {
	book := playbookstest.Load(t, "vars: {first_name: a, zip: b}\nsteps: [{action: eval, js: 'vars.extra'}]",
		"vars.yaml", "First Name: no\nzip: 007\nextra: [1.10, 2027-01-02]\nother: 1", "vars.txt", "zip 1")
	file, _ := playbooks.ReadVars("vars.yaml")
	given, err := file.For(book)
	unused := file.Unused(book)
	want := playbooks.Given{"first_name": "no", "zip": "007", "extra": []any{"1.10", "2027-01-02"}}
	if err != nil || !reflect.DeepEqual(given, want) || !reflect.DeepEqual(unused, []string{"other"}) {
		t.Errorf("got %v, %v, %v", given, unused, err)
	}
	if _, err := playbooks.ReadVars("vars.txt"); !fault.Is(err, "wrong_type") {
		t.Errorf("got %v", err)
	}
	if given, _ := book.ParseAssignments([]string{"zip=a=b,c"}); given["zip"] != "a=b,c" {
		t.Errorf("got %v", given)
	}
	if _, err := book.ParseAssignments([]string{"zap=1"}); !fault.Is(err, "unknown_variable") {
		t.Errorf("got %v", err)
	}
}
