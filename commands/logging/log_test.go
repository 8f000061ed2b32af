package logging

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/commands/report"
	"tabwire/commands/verb"
	"tabwire/commands/verb/verbtest"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/record"
	"tabwire/session"
)

var table = verb.Table{
	{Verbs: []verb.Verb{{Name: "read"}, {Name: "click", Acts: true}, {Name: "eval", Acts: true, Traits: playbooks.Returns}}},
	{Verbs: []verb.Verb{{Name: "count"}}, Logs: verb.LogWithoutValues},
	{Verbs: []verb.Verb{{Name: "snapshot"}, {Name: "new", Acts: true}}, Logs: verb.LogActions},
}

// logged runs a command that has a tab, and returns its entry without the keys that all have, or "" for none.
func logged(t *testing.T, name string, result verb.Result, failure error, prepare func(*verb.Env)) string {
	t.Helper()
	process := verbtest.NewProcess(t, table)
	env := process.Env(t, verb.Invocation{Verb: table.Lookup(name), Given: func(*verb.Env) []record.Arg { return nil }})
	if env.Handle = (&session.Handle{Tab: &tab.Tab{ID: "a"}}); prepare != nil {
		prepare(env)
	}
	Begin(env).End(t.Context(), result, failure)
	log, err := Open(env)
	if err != nil || process.Stderr.Len() > 0 {
		t.Fatal(err, process.Stderr.String())
	}
	var entry map[string]any
	if json.Unmarshal(log.Latest(t.Context()), &entry) != nil {
		return ""
	}
	maps.DeleteFunc(entry, func(key string, _ any) bool { return slices.Contains([]string{"n", "time", "action", "tab"}, key) })
	return fmt.Sprint(entry)
}

func TestWhatTheLogKeeps(t *testing.T) {
	moved := report.Report{Navigated: true, Location: &report.Location{URL: "https://a.test/next"}, NewTabs: []cdp.Target{{ID: "b"}}}
	asked := report.Report{Dialogs: []tab.Dialog{{Type: "confirm", Planned: true}}}
	accepts := func(env *verb.Env) { env.DialogAnswer = &tab.Answer{Accept: true} }
	for _, test := range []struct {
		name, verb string
		result     verb.Result
		err        error
		prepare    func(*verb.Env)
		want       string
	}{
		{"a value", "read", verb.Result{Value: "text"}, nil, nil, "map[has_value:true ok:true]"},
		{"a check's answer", "count", verb.Result{Value: 1}, nil, nil, "map[ok:true]"},
		{"an action's value", "click", verb.Result{Value: true}, nil, nil, "map[ok:true]"},
		{"a script's", "eval", verb.Result{Text: "undefined", Value: "undefined"}, nil, nil, "map[has_value:true ok:true]"},
		{"a script without one", "eval", verb.Result{Value: json.RawMessage(nil)}, nil, nil, "map[ok:true]"},
		{"a look", "snapshot", verb.Result{}, nil, nil, ""},
		{"an action among looks", "new", verb.Result{}, nil, nil, "map[ok:true]"},
		{"a step", "click", verb.Result{}, nil, func(env *verb.Env) { env.Given = nil }, ""},
		{"one that reached no tab", "click", verb.Result{}, nil, func(env *verb.Env) { env.Handle = nil }, ""},
		{"a failure, by its code alone", "click", verb.Result{}, fault.New("not_found", "no hunter2"), nil, "map[error:not_found ok:false]"},
		{"where it led", "click", verb.Result{Report: moved}, nil, nil, "map[navigated:true ok:true opened:[b] url:https://a.test/next]"},
		{"an answer that was used", "click", verb.Result{Report: asked}, nil, accepts, "map[args:map[dialog:accept] ok:true]"},
		{"one that was not", "click", verb.Result{}, nil, accepts, "map[ok:true]"},
	} {
		if got := logged(t, test.verb, test.result, test.err, test.prepare); got != test.want {
			t.Errorf("%s: %s", test.name, got)
		}
	}
}
