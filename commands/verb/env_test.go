package verb_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"tabwire/cdp/intercept"
	"tabwire/commands/verb"
	"tabwire/commands/verb/verbtest"
	"tabwire/internal/secret"
	"tabwire/internal/waits"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
)

func TestTheTable(t *testing.T) {
	table := verb.Table{
		{Verbs: []verb.Verb{{Name: "goto", Aliases: []string{"open"}}}},
		{Verbs: []verb.Verb{{Name: "state save"}, {Name: "state load"}}, Logs: verb.LogActions},
	}
	if table.Lookup("open") != table.Verbs()[0] || table.Lookup("state") != nil {
		t.Error("Lookup takes an alias, and no half of a name")
	}
	if words := fmt.Sprint(table.FirstWords(), table.SecondWords("state")); words != "[goto state] [save load]" {
		t.Errorf("the words are %s", words)
	}
	if table.Logging(table.Lookup("state load")) != verb.LogActions {
		t.Error("a verb is not logged as its group says")
	}
}

func TestTheClock(t *testing.T) {
	for _, test := range []struct {
		clock                 verb.Clock
		given, element, total time.Duration
	}{
		{verb.ElementClock, 0, verb.ElementTimeout, verb.LongTimeout},
		{verb.LongClock, 0, verb.LongTimeout, verb.LongTimeout},
		{verb.ElementClock, time.Minute, time.Minute, time.Minute},
	} {
		env := verbtest.NewProcess(t, nil).Env(t, verb.Invocation{Options: verb.Options{Timeout: verb.Duration(test.given)}})
		before := time.Now()
		ctx, cancel := env.StartClock(t.Context(), test.clock)
		start := env.Deadline.Add(-test.total)
		if end, _ := ctx.Deadline(); env.ElementTimeout != test.element || start.Before(before) || start.After(time.Now()) || end.Sub(env.Deadline) != waits.Grace {
			t.Errorf("%+v: an element gets %v, and the command %v", test, env.ElementTimeout, env.Deadline.Sub(before))
		}
		cancel()
	}
}

func TestAStepsSecretGoesOnlyToItsOrigins(t *testing.T) {
	process := verbtest.NewProcess(t, nil)
	call := replay.Call{Values: playbooks.Values{"secret": playbooks.Secret("env://NOT_A_REFERENCE")}, Secrets: []string{"secret"}, Origins: []string{"https://a.test"}}
	env := process.Env(t, verb.Invocation{Step: &verb.Step{Call: call}})
	if value, err := env.Secret(t.Context(), verb.StepScheme+"secret"); err != nil || value != "env://NOT_A_REFERENCE" || env.Secrets.Redact(value) != secret.Mask {
		t.Errorf("the secret is %q, %v, and is printed as %q", value, err, env.Secrets.Redact(value))
	}
	for address, want := range map[string]string{"https://a.test/in": "", "https://a.test.b.test/": "origin_not_allowed", "http://a.test/": "origin_not_allowed"} {
		if got := verbtest.Code(env.MaySendTo(address)); got != want {
			t.Errorf("%s gives %q", address, got)
		}
	}
	if err := process.Env(t, verb.Invocation{}).MaySendTo("https://b.test"); err != nil {
		t.Errorf("a typed command is confined: %v", err)
	}
}

func TestASecretHeader(t *testing.T) {
	for value, want := range map[string]string{"t0ken-t0ken": "", "two\nlines": "bad_header"} {
		t.Setenv("TOKEN", value)
		env, headers := verbtest.NewProcess(t, nil).Env(t, verb.Invocation{}), http.Header{}
		err := verb.SecretHeaderFlag{SecretHeader: []string{"Authorization: Bearer env://TOKEN"}}.AddTo(t.Context(), env, headers)
		if sent := headers.Get("Authorization") == "Bearer "+value; verbtest.Code(err) != want || sent != (want == "") || env.Secrets.Redact(value) != secret.Mask {
			t.Errorf("%q gives %v, %v", value, headers, err)
		}
	}
}

func TestAPlaybooksRoutesAreItsOwn(t *testing.T) {
	process := verbtest.NewProcess(t, nil)
	typed, step := process.Env(t, verb.Invocation{}), process.Env(t, verb.Invocation{Step: &verb.Step{Routes: &intercept.Routes{}}})
	*typed.Routes() = intercept.Routes{intercept.NewRoute("batch", "", nil)}
	*step.Routes() = intercept.Routes{intercept.NewRoute("playbook", "", nil)}
	if inBatch, inStep := len(typed.Setup().Routes), len(step.Setup().Routes); inBatch != 1 || inStep != 2 {
		t.Errorf("the batch has %d routes, and the step %d", inBatch, inStep)
	}
}

func TestWillActLeavesTheTableAlone(t *testing.T) {
	row := &verb.Verb{}
	env := verbtest.NewProcess(t, nil).Env(t, verb.Invocation{Verb: row})
	if env.WillAct(); !env.Setup().Acts || row.Acts {
		t.Errorf("the command acts: %v, and its row: %v", env.Setup().Acts, row.Acts)
	}
}
