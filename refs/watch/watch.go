// Package watch follows what a person does in a tab, and in the tabs that it opens. It sends no input, answers no
// dialog and holds nothing back.
package watch

import (
	"context"
	"iter"
	"slices"
	"strconv"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/inflight"
	"tabwire/cdp/tab"
	"tabwire/internal/waits"
	"tabwire/refs/script"
)

const (
	// A page is looked at when it has been quiet for a moment, and once more in case a timer was running.
	firstLook  = 250 * time.Millisecond
	secondLook = 1500 * time.Millisecond
	// longestWait is for an action's requests, and lastWait for those of the last one, once the watch is to end.
	longestWait = 10 * time.Second
	lastWait    = 3 * time.Second

	answersWithin = 2 * time.Second
)

// Watcher serves one goroutine.
type Watcher struct {
	// Actions are those so far. A later gesture can still change or drop the last few.
	Actions []*Action

	open   func(ctx context.Context, id string) (*tab.Tab, error)
	world  string
	source string
	queue  queue
	tabs   []*watchedTab // the first is the one that was asked for
	stops  []func()
	input  *input // the last action, while its requests count as its own
	look   look
}

type input struct {
	in     *watchedTab
	action *Action
	since  time.Time
	end    func() []inflight.Write
}

// look is the next one that is due.
type look struct {
	in       *watchedTab
	at       time.Time
	isSecond bool
}

// New takes the way to reach a tab that opens. The world is the watch's own, so its refs and listeners meet no command's.
func New(open func(ctx context.Context, id string) (*tab.Tab, error)) *Watcher {
	return &Watcher{
		open: open, source: source(), queue: queue{filled: make(chan struct{}, 1)},
		world: script.World() + "-watch-" + strconv.FormatInt(time.Now().UnixNano(), 36),
	}
}

// Run watches until ctx ends or the first tab has gone, and returns why that tab has, if so. It calls quiet whenever a
// tab has come to rest, with the action that went before, if any. The last action still gets its turn after ctx has ended.
func (w *Watcher) Run(ctx context.Context, quiet func(context.Context, *tab.Tab, *Action)) error {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(lastWait+answersWithin, cancel) })
	defer stop()
	var endBy time.Time
	for {
		gone := w.tabs[0].Err()
		if ctx.Err() != nil && endBy.IsZero() {
			endBy = time.Now().Add(lastWait)
			w.stopScripts(lasting)
		}
		for _, received := range w.queue.take() {
			w.take(lasting, received)
		}
		if due := w.look; gone == nil && w.isQuiet() {
			w.endInput()
			if w.look = (look{}); !due.isSecond {
				w.look = look{in: due.in, at: time.Now().Add(secondLook - firstLook), isSecond: true}
			}
			if due.in.Err() == nil {
				quiet(lasting, due.in.Tab, w.lastIn(due.in))
			}
		}
		if gone != nil || (!endBy.IsZero() && (w.look.in == nil || w.look.isSecond || time.Now().After(endBy))) {
			w.endInput()
			return gone
		}
		select {
		case <-w.queue.filled:
		case <-time.After(waits.ConnectionCheck):
		}
	}
}

// Disturbed reports that the person has gone on since quiet was called, so that what the page shows is no longer the
// last action's doing alone.
func (w *Watcher) Disturbed() bool {
	return w.queue.has(func(each event) bool { return each.isGesture() || each.Method == "Page.frameStartedNavigating" })
}

func (w *Watcher) lookAgain(in *watchedTab) {
	if w.input == nil || w.input.in == in {
		w.look = look{in: in, at: time.Now().Add(firstLook)}
	}
}

func (w *Watcher) isQuiet() bool {
	now, current := time.Now(), w.input
	switch {
	case w.look.in == nil || w.look.in.dialog != nil:
		return false
	case current == nil || current.in.Err() != nil:
		return now.After(w.look.at)
	}
	deadline, requests := current.since.Add(longestWait), current.in.requests
	busy := current.action.Held || now.Before(w.look.at) || now.Before(requests.BusyUntil(deadline, deadline)) || now.Before(requests.InputBusyUntil(deadline))
	return !busy || now.After(deadline)
}

func (w *Watcher) beginInput(in *watchedTab, action *Action) {
	if w.input == nil || w.input.action != action {
		w.endInput()
		// The tracker wraps an input in a call, and a person's has no such bounds.
		var sent []inflight.Write
		begin, end := iter.Pull(func(yield func(struct{}) bool) { sent = in.requests.Input(nil, func() { yield(struct{}{}) }) })
		begin()
		w.input = &input{in: in, action: action, end: func() []inflight.Write { end(); return sent }}
	}
	w.input.since = time.Now()
	w.lookAgain(in)
}

func (w *Watcher) endInput() {
	current := w.input
	if current == nil {
		return
	}
	current.action.Writes = append(current.action.Writes, current.end()...)
	current.action.Status, w.input = max(current.action.Status, current.in.requests.Summary().Status), nil
}

// stopScripts takes the listeners out of the pages. Their answers come after all that they had to report.
func (w *Watcher) stopScripts(ctx context.Context) {
	for _, received := range w.queue.take() {
		w.take(ctx, received)
	}
	var calls []*cdp.Pending
	for _, in := range w.tabs {
		for _, each := range in.documents {
			calls = append(calls, each.send(string(stopOp), nil))
		}
	}
	ctx, cancel := context.WithTimeout(ctx, answersWithin)
	defer cancel()
	for _, call := range calls {
		_, _ = call.Wait(ctx) // A document may have gone.
	}
}

// Close leaves the tabs as they were.
func (w *Watcher) Close(ctx context.Context) {
	w.stopScripts(context.WithoutCancel(ctx))
	w.endInput()
	for _, stop := range slices.Backward(w.stops) {
		stop()
	}
}
