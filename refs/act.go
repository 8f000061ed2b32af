package refs

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

// Acting says how to watch an action.
type Acting struct {
	tab.WatchOptions
	// Navigates says that the action is meant to leave the page, whoever is typing in it.
	Navigates bool
	// View is the one that will be shown afterwards, if any. The call that ends the action brings it along.
	View *Looking
	// Before reads the page ahead of the action's input, and After lists what will be read once the action is over. Both
	// are rehearsed, so that their calls go along with the action's first and last. Act runs Before again, for real.
	Before, After func()
}

// Outcome is what an action set off.
type Outcome struct {
	tab.Effects
	TabClosed bool `json:"tab_closed,omitempty"`
	// Stalled says that the tab is still between two documents, and so has no page to show.
	Stalled   bool      `json:"-"`
	Unawaited Unawaited `json:"-"`
	// View is the one that was asked for, or nil if that is left to Look.
	View *view.View `json:"-"`
	// Prefetched is what there is of the calls of After.
	Prefetched Prefetched `json:"-"`
}

type action struct {
	Acting
	id        string // names it to the script
	watch     *tab.Watch
	inputs    int            // the page's count when it began
	frames    []*Frame       // those that the action has called into
	sessions  []*cdp.Session // those of other processes, which it also watches
	documents int            // the watch's count when the top frame's world was made
	redraws   int            // frames that the page must draw before it counts as settled
	unawaited Unawaited
	// waitedOutAt is the count of inputs at which the page has had all the time that it gets.
	waitedOutAt *int
	failure     error      // what the script's guards found wrong
	end         *actionEnd // nil until the page has settled, and again after any further call
}

// actionSpan tells the script which action a call is part of.
type actionSpan struct {
	ID      string `json:"id"`
	Passive bool   `json:"passive,omitempty"`
	// Yields says that nothing was sent yet, so that a person who is typing can go first.
	Yields bool `json:"yields,omitempty"`
	// TimersSent says that the counter of timeouts has been sent. In a page that may run no script, it never answers.
	TimersSent bool `json:"timersSent,omitempty"`
	// Lasts is the milliseconds after which the script ends the action by itself, as it must if the command is killed.
	Lasts int64 `json:"lasts"`
}

// Act is the one place where an action's consequences are waited for. It watches the tab, runs do, and returns when
// the navigations, requests and rendering that followed are over, or have outlasted their bounds.
func (p *Page) Act(ctx context.Context, how Acting, do func() error) (Outcome, error) {
	if !how.Passive {
		waiting, cancel := context.WithDeadline(ctx, p.Deadline)
		done, err := p.store.TakeTurn(waiting)
		if cancel(); err != nil {
			return Outcome{}, err
		}
		defer done()
	}
	id := strconv.FormatUint(rand.Uint64(), 36) //nolint:gosec // only a label
	how.World = script.World()
	current := &action{Acting: how, id: id, watch: p.Tab.Watch(how.WatchOptions), inputs: p.inputs()}
	p.action = current
	defer func() { p.action = nil }()
	CountTimersFromTheStart(p.Tab)

	var outcome Outcome
	err := do()
	if err == nil && (current.end == nil || current.end.activity != current.watch.Activity()) {
		if _, err = p.finish(ctx, nil, nil); closed(err) {
			outcome.TabClosed, err = true, nil
		}
	}
	if err != nil {
		p.abandon(ctx, err)
	}
	outcome.Stalled, outcome.Unawaited = current.watch.Navigating(), current.unawaited
	outcome.Effects = current.watch.Stop(ctx)
	if end := current.end; end != nil {
		if outcome.Prefetched = end.prefetched; end.unparsed {
			outcome.StillLoading = append(outcome.StillLoading, "the document")
		}
	}
	if p.action = nil; current.end != nil && current.View != nil && p.scope == p.main {
		outcome.View = p.viewAtEnd(ctx, current.end, *how.View)
	}
	p.noteUnfinished(outcome)
	if outcome.Navigated {
		p.scope = p.main
	}
	return outcome, cmp.Or(err, current.failure)
}

// viewAtEnd is nil if anything goes wrong. The report then looks again, and says what.
func (p *Page) viewAtEnd(ctx context.Context, end *actionEnd, how Looking) (seen *view.View) {
	if seen = end.view; seen == nil && end.inspected {
		seen, _ = viewOp.Call(ctx, p.main, viewArgs{Looking: how})
	}
	if seen != nil {
		seen, _ = p.completeView(ctx, p.main, seen, how)
	}
	return seen
}

// Watch is the watch of the action under way.
func (p *Page) Watch() *tab.Watch { return p.action.watch }

// join makes a call to a frame part of the action.
func (p *Page) join(frame *Frame) *actionSpan {
	a := p.action
	a.touch(frame)
	a.end = nil
	const grace = 2 * time.Second
	return &actionSpan{
		ID: a.id, Passive: a.Passive, Yields: !a.Passive && !a.Navigates && p.inputs() == a.inputs,
		Lasts: (max(time.Until(p.Deadline), 0) + grace).Milliseconds(),
	}
}

func (a *action) touch(frame *Frame) {
	if slices.Contains(a.frames, frame) {
		return
	}
	// The top frame's script starts its own count, if it is called first.
	if len(a.frames) == 0 && frame.Parent != nil {
		countTimers(frame.page.Tab.Session)
	}
	a.frames = append(a.frames, frame)
	if frame.Session != frame.page.Tab.Session && !slices.Contains(a.sessions, frame.Session) {
		a.sessions = append(a.sessions, frame.Session)
		a.watch.Include(frame.Session)
		countTimers(frame.Session)
	}
}

// yieldToPerson waits a moment for somebody who is typing in the page, whose keys an action would divert.
func (p *Page) yieldToPerson(ctx context.Context, since time.Time) error {
	if time.Now().After(earliest(since.Add(p.ElementTimeout), p.Deadline)) {
		return fault.New("tab_busy", "a person is typing in the tab; nothing was done").
			WithHint("try again, allow more time with --timeout, or use a tab of your own with -s NAME")
	}
	return pause(ctx, longestPause)
}

// CountTimersFromTheStart serves an app that draws itself from a timeout, in each document that the tab loads from now on.
func CountTimersFromTheStart(t *tab.Tab) {
	t.Once(t.Session, "Page.addScriptToEvaluateOnNewDocument", cdp.Params{"source": timersSource()})
}

func timersSource() string { return invoked(script.PageFunction("timers")) }

func countTimers(session *cdp.Session) {
	session.Send("Runtime.evaluate", cdp.Params{"expression": timersSource(), "silent": true})
}

// invoked turns the source of a function into a call of it.
func invoked(function string) string { return "(" + function + ")()" }

func closed(err error) bool { return fault.Is(err, "tab_closed") }
