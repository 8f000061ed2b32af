package replay_test

import (
	"context"
	"strings"
	"testing"

	"tabwire/internal/fault"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/vars"
)

// fake does what a step's selector says: "missing" fails, "flaky" fails twice, "wall" needs a click on "login".
// read gives its selector back, as JSON where it is that.
type fake struct {
	calls    []replay.Call
	results  []replay.StepResult
	resolved []string
	counts   map[string]int
	report   replay.Report
	err      error
}

func (f *fake) Run(ctx context.Context, call replay.Call) (replay.Outcome, error) {
	f.calls = append(f.calls, call)
	selector := call.Values.Text("selector")
	f.counts[selector]++
	outcome := replay.Outcome{Summary: vars.JSON(call.Values), Value: selector}
	if value, err := vars.Decode([]byte(selector)); err == nil {
		outcome.Value = value
	}
	switch {
	case selector == "missing", selector == "flaky" && f.counts[selector] <= 2:
		return outcome, fault.New("not_found", "no match for %s", outcome.Summary)
	case selector == "wall" && f.counts["login"] == 0:
		return outcome, fault.New("auth_required", "a login is needed")
	case selector == "malformed":
		return outcome, fault.New("bad_target", "cannot parse it")
	case selector == "gone":
		return outcome, fault.New("tab_closed", "the tab was closed")
	case selector == "stuck":
		<-ctx.Done()
		return outcome, ctx.Err()
	case selector == "moved":
		outcome.Drift = []replay.Drift{{Kind: replay.Rematched, Selector: selector, Repair: &playbooks.Repair{Selector: "new"}}}
	}
	return outcome, nil
}

// Holds finds what has been clicked twice.
func (f *fake) Holds(_ context.Context, call replay.Call) (bool, error) {
	return f.counts[call.Values.Text("selector")] >= 2, nil
}

func (f *fake) Ask(context.Context, string, bool) (string, error) { return "typed-answer", nil }

func (f *fake) resolve(_ context.Context, ref string) (string, error) {
	f.resolved = append(f.resolved, ref)
	if ref == "env://UNSET" {
		return "", fault.New("secret_unavailable", "UNSET is not set")
	}
	return "hunter2-marker", nil
}

func play(t *testing.T, given playbooks.Given, text string, others ...string) *fake {
	t.Helper()
	return playWith(t.Context(), replay.Runner{}, playbookstest.Load(t, text, others...), given)
}

func playWith(ctx context.Context, runner replay.Runner, book *playbooks.Playbook, given playbooks.Given) *fake {
	f := &fake{counts: map[string]int{}}
	runner.Executor, runner.Secrets = f, &replay.Secrets{Redactor: &secret.Redactor{}, Resolve: f.resolve}
	runner.OnStep = func(result replay.StepResult) { f.results = append(f.results, result) }
	f.report, f.err = runner.Run(ctx, book, given)
	return f
}

// trace is each step's path and status.
func (f *fake) trace() string {
	var words []string
	for _, result := range f.results {
		words = append(words, result.Path+":"+string(result.Status))
	}
	return strings.Join(words, " ")
}

func (f *fake) exit() int {
	if f.err == nil {
		return 0
	}
	return fault.From(f.err).Exit
}

func expectJSON(t *testing.T, got any, want string) {
	t.Helper()
	if text := vars.JSON(got); text != want {
		t.Errorf("\n got %s\nwant %s", text, want)
	}
}
