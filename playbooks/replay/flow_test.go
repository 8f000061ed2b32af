package replay_test

import (
	"context"
	"runtime"
	"strings"
	"testing"

	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/replay"
)

func TestFlow(t *testing.T) {
	short := strings.NewReplacer("OK", "{action: click, selector: a}", "BAD", "{action: click, selector: missing}", "ON ", "action: click, selector: ")
	for name, test := range map[string]struct {
		text, trace string
		exit        int
	}{
		"a failure leaves every loop": {
			"steps: [{action: for_each, var: x, items: [1, 2], steps: [{action: repeat, max: 2, steps: [BAD, OK]}]}, OK]", "1[1].1[1].1:failed", 1,
		},
		"going on still fails":       {"stop_on_failure: false\nsteps: [{action: group, steps: [BAD, OK]}, OK]", "1.1:failed 1.2:ok 2:ok", 1},
		"going on after one step":    {"steps: [{ON missing, stop_on_failure: false}, BAD, OK]", "1:failed 2:failed", 1},
		"not without a tab":          {"stop_on_failure: false\nsteps: [{ON gone, optional: true, retry: 3}, OK]", "1:failed", 4},
		"optional":                   {"steps: [{ON missing, optional: true}, OK]", "1:ignored 2:ok", 0},
		"optional hides no mistake":  {"steps: [{action: group, optional: true, steps: [{ON malformed}]}, OK]", "1.1:failed", 1},
		"optional block":             {"stop_on_failure: false\nsteps: [{action: group, optional: true, steps: [BAD, OK]}, OK]", "1.1:ignored 1:ignored 2:ok", 0},
		"enough retries":             {"steps: [{ON flaky, retry: 2}]", "1:ok", 0},
		"too few retries":            {"steps: [{ON flaky, retry: 1}]", "1:failed", 1},
		"retried block":              {"steps: [{action: group, retry: 2, steps: [{ON flaky}]}]", "1.1:ignored 1.1:ignored 1.1:ok 1:ok", 0},
		"if":                         {"vars: {n: no}\nsteps: [{ON a, if: n}, {ON a, if: not n}, {ON b, if: {selector: a}}]", "1:skipped 2:ok 3:skipped", 0},
		"if after an optional":       {"steps: [{ON missing, optional: true, output: x}, {ON a, if: x}]", "1:ignored 2:skipped", 0},
		"until":                      {"steps: [{action: repeat, max: 5, until: {selector: a}, steps: [OK]}]", "1[1].1:ok 1[2].1:ok 1:ok", 0},
		"until never holds":          {"steps: [{action: repeat, max: 1, until: {selector: a}, steps: [OK]}]", "1[1].1:ok 1:failed", 1},
		"a block's deadline":         {"stop_on_failure: false\nsteps: [{action: group, timeout: 50, steps: [{ON stuck}, OK]}, OK]", "1.1:failed 2:ok", 1},
		"login, then again":          {"steps: [{ON wall, on_auth_required: in.yaml}]", "1.login.1:ok 1:ok", 0},
		"login for a block":          {"steps: [{action: group, on_auth_required: in.yaml, steps: [{ON wall}]}]", "1.1:ignored 1.login.1:ok 1.1:ok 1:ok", 0},
		"login is tried once":        {"steps: [{ON wall, on_auth_required: idle.yaml}]", "1.login.1:ok 1:failed", 7},
		"a missing key is an error":  {"vars: {x: {a: 1}}\nsteps: [{ON '{x[b]}'}]", "1:failed", 1},
		"items that are not a list":  {"vars: {x: abc}\nsteps: [{action: for_each, var: i, items: x, steps: [OK]}]", "1:failed", 1},
		"a failure of one's own":     {"steps: [{action: fail, message: sold out}]", "1:failed", 1},
		"a secret is fetched early":  {"steps: [OK, {action: invoke, playbook: unset.yaml}]", "", 3},
		"unless it may go unneeded":  {"steps: [{ON a, on_auth_required: unset.yaml}]", "1:ok", 0},
		"no value from a past round": {"steps: [{action: for_each, var: s, items: [a, missing], steps: [{ON '{s}', optional: true, output: x}, {ON '{x}'}]}]", "1[1].1:ok 1[1].2:ok 1[2].1:ignored 1[2].2:failed", 1},
	} {
		t.Run(name, func(t *testing.T) {
			run := play(t, nil, short.Replace(test.text), "in.yaml", short.Replace("steps: [{ON login}]"), "idle.yaml", short.Replace("steps: [OK]"),
				"unset.yaml", short.Replace("vars: {p: {secret_ref: 'env://UNSET'}}\nsteps: [OK]"))
			if run.trace() != test.trace || run.exit() != test.exit {
				t.Errorf("got %q, exit %d: %v", run.trace(), run.exit(), run.err)
			}
		})
	}
}

func TestAFailureNamesItsStepAndLine(t *testing.T) {
	run := play(t, nil, "steps:\n- {action: click, selector: a}\n- {action: click, selector: missing}")
	if !strings.HasPrefix(run.err.Error(), "step 2 (click, main.yaml:3): no match") {
		t.Errorf("got %v", run.err)
	}
}

func TestDriftIsOneEventHoweverManyRounds(t *testing.T) {
	run := play(t, nil, "steps: [{action: repeat, max: 3, steps: [{action: click, selector: moved}]}]")
	if !run.report.Drifted() || len(run.report.Events) != 1 || run.report.Events[0].Path != "1[1].1" {
		t.Errorf("got %+v", run.report.Events)
	}
}

type idle struct{ replay.Executor }

func (idle) Run(context.Context, replay.Call) (replay.Outcome, error) {
	return replay.Outcome{Summary: "done", Value: "value"}, nil
}

const longRun = `
vars: {rounds: 1, item: Blue mug, password: {secret: true, default: hunter2-marker}}
steps:
  - action: repeat
    max: "{rounds}"
    steps: [{action: fill, selector: 'role=textbox[name="{item}"]', value: "{password}", output: last}]`

func idleRunner() replay.Runner {
	return replay.Runner{Executor: idle{}, Secrets: &replay.Secrets{Redactor: &secret.Redactor{}}}
}

func TestMemoryStaysFlat(t *testing.T) {
	var (
		heap  []int64
		steps int
	)
	runner := idleRunner()
	runner.OnStep = func(replay.StepResult) {
		if steps++; steps == 100 || steps == 10_000 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heap = append(heap, int64(stats.HeapAlloc))
		}
	}
	if _, err := runner.Run(t.Context(), playbookstest.Load(t, longRun), playbooks.Given{"rounds": "10000"}); err != nil {
		t.Fatal(err)
	}
	if grown := heap[1] - heap[0]; grown > 100_000 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
}

func BenchmarkStep(b *testing.B) {
	book := playbookstest.Load(b, longRun)
	b.ReportAllocs()
	b.ResetTimer()
	if _, err := idleRunner().Run(b.Context(), book, playbooks.Given{"rounds": b.N}); err != nil {
		b.Fatal(err)
	}
}
