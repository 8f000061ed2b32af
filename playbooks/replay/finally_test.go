package replay_test

import (
	"context"
	"strings"
	"testing"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/replay"
)

func clicks(selectors ...string) string {
	return "[{action: click, selector: " + strings.Join(selectors, "}, {action: click, selector: ") + "}]"
}

func TestFinallyRunsWhateverHappened(t *testing.T) {
	for _, c := range []struct {
		steps, finally, trace string
		exit                  int
		said                  []string
	}{
		{clicks("a"), clicks("b"), "1:ok finally.1:ok", 0, nil},
		{clicks("missing", "a"), clicks("b"), "1:failed finally.1:ok", 1, []string{"step 1 "}},
		{clicks("gone"), clicks("b"), "1:failed finally.1:ok", 4, nil},
		// What follows a failed step could act on the wrong page.
		{clicks("a"), clicks("missing", "b"), "1:ok finally.1:failed", 1, []string{"step finally.1 "}},
		{clicks("wall"), clicks("missing"), "1:failed finally.1:failed", 7, []string{"step 1 ", "; then step finally.1 "}},
		{clicks("a"), "[{action: click, selector: missing, stop_on_failure: false}, {action: click, selector: b}]", "1:ok finally.1:failed finally.2:ok", 1, nil},
		{"[{action: click, selector: missing}, {action: read, selector: x, output: id}]", "[{action: click, selector: '{id}', if: id}]", "1:failed finally.1:skipped", 1, nil},
	} {
		f := play(t, nil, "steps: "+c.steps+"\nfinally: "+c.finally)
		if f.trace() != c.trace || f.exit() != c.exit {
			t.Errorf("%s, %s: got %s, exit %d", c.steps, c.finally, f.trace(), f.exit())
		}
		for _, part := range c.said {
			if !strings.Contains(f.err.Error(), part) {
				t.Errorf("%q lacks %q", f.err, part)
			}
		}
	}
}

func TestFinallyOfAnInvokedPlaybookOutlastsItsTimeout(t *testing.T) {
	f := play(t, nil, "steps: [{action: invoke, playbook: other.yaml, timeout: 10}]\nfinally: "+clicks("c"),
		"other.yaml", "steps: "+clicks("stuck")+"\nfinally: "+clicks("b"))
	if got := f.trace(); got != "1.1:failed 1.finally.1:ok finally.1:ok" || f.exit() != 1 {
		t.Errorf("got %s, %v", got, f.err)
	}
}

func TestFinallyRunsAfterAnInterrupt(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	f := playWith(ctx, replay.Runner{}, playbookstest.Load(t, "steps: "+clicks("a")+"\nfinally: "+clicks("b")), nil)
	if got := f.trace(); got != "1:failed finally.1:ok" || f.exit() != fault.ExitInterrupted {
		t.Errorf("got %s, %v", got, f.err)
	}
}

func TestARangeRunsFinallyOnlyIfItReachesTheEnd(t *testing.T) {
	book := playbookstest.Load(t, "steps: "+clicks("a", "b", "c")+"\nfinally: "+clicks("d"))
	for steps, want := range map[replay.Range]string{{From: 2}: "2:ok 3:ok finally.1:ok", {From: 2, To: 2}: "2:ok", {To: 3}: "1:ok 2:ok 3:ok finally.1:ok"} {
		if got := playWith(t.Context(), replay.Runner{Range: steps}, book, nil).trace(); got != want {
			t.Errorf("%v: got %s", steps, got)
		}
	}
}

func TestAStrictFailureRepeatsNoAction(t *testing.T) {
	book := playbookstest.Load(t, "steps: [{action: click, selector: a, retry: 2}, {action: click, selector: b}]")
	throws := func() replay.PageErrors { return replay.PageErrors{Exceptions: []string{"boom"}} }
	if f := playWith(t.Context(), replay.Runner{PageErrors: throws}, book, playbooks.Given{}); f.err != nil || len(f.report.PageErrors) != 2 {
		t.Errorf("got %v, %v", f.report.PageErrors, f.err)
	}
	if f := playWith(t.Context(), replay.Runner{PageErrors: throws, Strict: true}, book, nil); !fault.Is(f.err, "page_error") || len(f.calls) != 1 {
		t.Errorf("got %d calls, %v", len(f.calls), f.err)
	}
}
