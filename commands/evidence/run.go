package evidence

import (
	"bytes"
	"context"
	"slices"
	"time"

	"tabwire/cdp/monitor"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks/replay"
)

// Of a long run, the report has this many of the last steps, and the first that failed.
const maxSteps = 300

// Run is the evidence of one attempt. One goroutine uses it. A nil one collects nothing.
type Run struct {
	collector *Collector
	number    int
	title     string
	started   time.Time

	// used is the latest command that had a tab, and fresh says that it came after the last look.
	used  *verb.Env
	fresh bool
	last  *pageState

	steps   []step
	dropped int
	clip    clip

	took    time.Duration
	failure *fault.Error
	drift   []replay.Event
}

type step struct {
	replay.StepResult
	Pages

	// seen is nil if the step had no tab. Steps after which the page looks the same share one picture.
	seen *pageState
}

// Pages is what the pages did during a step.
type Pages struct {
	monitor.Activity
	// Unanswered are the requests that were still open when the step failed.
	Unanswered []monitor.Request
}

// WantsDetails reports whether a step's console and requests are of use.
func (r *Run) WantsDetails() bool { return r != nil && r.collector.folder != "" }

// OnTab is for the Invocation of each step.
func (r *Run) OnTab(ctx context.Context, env *verb.Env) error {
	if r == nil {
		return nil
	}
	r.used, r.fresh = env, true
	if r.collector.video == nil {
		return nil
	}
	r.collector.browser.Store(env.Handle.Tab.Browser)
	// A moving picture cannot be masked, nor checked against an allow list.
	if !env.Secrets.Empty() || len(env.Allowed) > 0 {
		r.clip.stop()
		return nil
	}
	return r.clip.follow(ctx, env.Handle.Tab, r.collector)
}

// Step looks at the page after a step has ended.
func (r *Run) Step(ctx context.Context, result replay.StepResult, pages Pages) {
	if r == nil {
		return
	}
	done := step{StepResult: result, Pages: pages}
	done.Value = nil
	if r.needsPageState(result) {
		// The steps of finally go on after Ctrl-C, and so do their pictures.
		done.seen = readPageState(context.WithoutCancel(ctx), r.used, r.WantsDetails())
		if r.last != nil && bytes.Equal(r.last.jpeg, done.seen.jpeg) {
			done.seen.jpeg = r.last.jpeg
		}
		r.last = done.seen
	}
	if r.collector.video != nil && (r.fresh || done.seen != nil) {
		r.clip.add(done, r.collector)
	}
	if r.fresh = false; !r.WantsDetails() {
		return
	}
	if r.steps = append(r.steps, done); len(r.steps) > maxSteps {
		oldest := 0
		if r.steps[0].Status == replay.Failed {
			oldest = 1
		}
		r.steps, r.dropped = slices.Delete(r.steps, oldest, oldest+1), r.dropped+1
	}
}

func (r *Run) needsPageState(result replay.StepResult) bool {
	switch {
	case r.used == nil || r.used.Handle == nil || r.used.Handle.Tab.Err() != nil || result.Status == replay.Skipped:
		return false
	case result.Status == replay.Failed:
		return result.Error.Exit != fault.ExitUnreachable && result.Error.Exit != fault.ExitInterrupted
	}
	return r.fresh && (r.collector.video != nil || r.collector.passedBytes.Load() < passedRoom)
}

// End closes the attempt, and keeps as much of it as there is room for.
func (r *Run) End(drift []replay.Event, failure error) {
	if r == nil {
		return
	}
	r.clip.stop()
	r.used, r.last, r.took, r.drift = nil, nil, time.Since(r.started), drift
	used, room := &r.collector.passedBytes, passedRoom
	if failure != nil {
		r.failure, used, room = fault.From(failure), &r.collector.failedBytes, failedRoom
	}
	if take(used, r.size(), room) {
		return
	}
	// From here on, only failures are kept.
	used.Store(int64(room))
	count := len(r.steps)
	r.steps = slices.DeleteFunc(r.steps, func(each step) bool { return each.Status != replay.Failed })
	r.dropped += count - len(r.steps)
	if !take(&r.collector.failureBytes, r.size(), failedRoom) {
		for i := range r.steps {
			r.steps[i].seen = &pageState{missing: "the report has no room for more"}
		}
	}
}

func (r *Run) size() (size int) {
	const perLine = 200
	var previous []byte
	for _, each := range r.steps {
		if size += perLine * (1 + len(each.Console) + len(each.Requests)); each.seen == nil {
			continue
		}
		if size += each.seen.size(); bytes.Equal(previous, each.seen.jpeg) {
			size -= len(previous)
		}
		previous = each.seen.jpeg
	}
	return size
}
