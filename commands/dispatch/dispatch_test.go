package dispatch

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"tabwire/commands/verb"
	"tabwire/commands/verb/verbtest"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
	"tabwire/refs/fingerprint"
)

type commandFunc func(context.Context, *verb.Env) (verb.Result, error)

func (f commandFunc) Run(ctx context.Context, env *verb.Env) (verb.Result, error) { return f(ctx, env) }

func TestACrashIsAFailureAndNoDrift(t *testing.T) {
	crash := commandFunc(func(context.Context, *verb.Env) (verb.Result, error) { panic("broken") })
	_, err := Run(t.Context(), verbtest.NewProcess(t, nil).Process, verb.Invocation{Verb: &verb.Verb{}, Command: crash})
	if !fault.Is(err, "internal") || fault.From(err).Exit != fault.ExitFailed {
		t.Errorf("%v", err)
	}
}

func TestWhatACommandStartsWith(t *testing.T) {
	recorded := func(fingerprint string) *verb.Step {
		return &verb.Step{Call: replay.Call{Values: playbooks.Values{"selector": "#save"}, Fingerprint: json.RawMessage(fingerprint)}}
	}
	checksum := fingerprint.Target{Selector: "#save"}.Checksum()
	for _, test := range []struct {
		name string
		call verb.Invocation
		want string
	}{
		{"a deadline", verb.Invocation{}, "deadline true, recall false"},
		{"its own clock", verb.Invocation{Verb: &verb.Verb{Clock: verb.OwnClock}}, "deadline false, recall false"},
		{"a recorded step", verb.Invocation{Step: recorded(`{"role":"button","for":"` + checksum + `"}`)}, "deadline true, recall true"},
		{"one whose selector was edited", verb.Invocation{Step: recorded(`{"role":"button","for":"another"}`)}, "deadline true, recall false"},
		{"a broken fingerprint", verb.Invocation{Step: recorded(`{}`)}, "bad_fingerprint"},
		{"a broken header", verb.Invocation{Options: verb.Options{CDPHeader: []string{"t0ken"}}}, "bad_header"},
	} {
		test.call.Verb = cmp.Or(test.call.Verb, &verb.Verb{})
		test.call.Command = commandFunc(func(ctx context.Context, env *verb.Env) (verb.Result, error) {
			_, limited := ctx.Deadline()
			return verb.Result{Text: fmt.Sprintf("deadline %v, recall %v", limited, env.Capture != nil && env.Capture.Recall != nil)}, nil
		})
		if result, err := Run(t.Context(), verbtest.NewProcess(t, nil).Process, test.call); result.Text+verbtest.Code(err) != test.want {
			t.Errorf("%s: %q, %v", test.name, result.Text, err)
		}
	}
}
