package refs

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
)

// How long an action's requests, and a new document's parsing, may take before the report says "still loading".
const (
	requestBound  = 5 * time.Second
	documentBound = 10 * time.Second
)

// Acting says how to watch an action.
type Acting struct {
	tab.WatchOptions
	// Navigates says that the action is meant to leave the page, whose own doings are then of no interest.
	Navigates bool
	// Onlooker says that the action sends no input, as a wait does, and so can run beside another command's.
	Onlooker bool
}

// Outcome is what an action set off.
type Outcome struct {
	tab.Effects
	TabClosed bool `json:"tab_closed,omitempty"`
	// Stalled says that the tab is still between two documents, and so has no page to show.
	Stalled bool `json:"-"`
}

type action struct {
	id       string // names it to the script; empty for an onlooker
	watch    *tab.Watch
	frames   []*Frame       // those that the action has called into
	sessions []*cdp.Session // those whose timeouts are being counted
	settling bool
	redraws  int // frames that the page must draw before it counts as settled
	lingers  bool
	// An action that set nothing off is concluded by the very call that finds the page settled.
	ending, concluded bool
}

// Act is the one place where an action's consequences are waited for. It watches the tab, runs do, and returns when
// the navigations, requests and rendering that followed are over, or have outlasted their bounds.
func (p *Page) Act(ctx context.Context, how Acting, do func() error) (Outcome, error) {
	id := ""
	if !how.Onlooker {
		waiting, cancel := context.WithDeadline(ctx, p.Deadline)
		done, err := p.ledger.TakeTurn(waiting)
		if cancel(); err != nil {
			return Outcome{}, err
		}
		defer done()
		id = strconv.FormatUint(rand.Uint64(), 36) //nolint:gosec // only a label
	}
	p.action = &action{id: id, watch: p.Tab.Watch(how.WatchOptions)}
	watch := p.action.watch
	defer func() { p.action, p.next = nil, nil }()
	if how.Navigates {
		go scriptSource() // while the server answers
	} else {
		p.action.countTimers(p.Tab.Session)
	}
	// An app that draws itself from a timeout must be counted from its first script on.
	p.Tab.Once(p.Tab.Session, "Page.addScriptToEvaluateOnNewDocument", cdp.Params{"source": invoked(timersScript)})

	var outcome Outcome
	err := do()
	if err == nil {
		p.action.ending = true
		if err = p.Settle(ctx); closed(err) {
			outcome.TabClosed, err = true, nil
		}
	}
	outcome.Stalled = watch.Navigating()
	if refusal := p.conclude(ctx, err); err == nil {
		err = refusal
	}
	outcome.Effects = watch.Stop(ctx)
	if p.action.lingers {
		outcome.StillLoading = append(outcome.StillLoading, "the document")
	}
	if outcome.Navigated {
		p.scope = p.main
	}
	return outcome, Final(err)
}

// Watch is the watch of the action under way.
func (p *Page) Watch() *tab.Watch { return p.action.watch }

// Redraw makes the action under way wait for the page to draw, as it must after a scroll: only then do scroll
// handlers and lazy loaders run.
func (p *Page) Redraw() { p.action.redraws = 2 }

// Settle waits for what the action has set off so far. Act ends with it; an action of several inputs also calls
// it between them.
func (p *Page) Settle(ctx context.Context) error {
	current := p.action
	watch := current.watch
	current.settling = true
	defer func() { current.settling = false }()
	since, documents, resume := time.Now(), watch.Documents(), false
	for {
		activity := watch.Activity()
		busy, err := p.settleFrames(ctx, resume)
		if err != nil && !Replaced(err) {
			return err
		}
		if now := watch.Documents(); now != documents {
			since, documents = time.Now(), now
		}
		if busy == "document" && time.Now().Before(earliest(since.Add(documentBound), p.Deadline)) {
			// Its requests get their time from when it is parsed.
			continue
		}
		current.lingers = busy == "document"
		giveUp := earliest(since.Add(requestBound), p.Deadline)
		if busy == "" {
			if err := watch.Quiet(ctx, giveUp, p.Deadline); err != nil {
				return err
			}
		}
		resume = watch.Activity() == activity
		switch {
		case watch.Documents() != documents:
		case watch.Navigating() && time.Now().Before(p.Deadline):
		case resume && busy == "" && err == nil, !time.Now().Before(giveUp):
			return nil
		}
	}
}

// settleFrames lets each document that the action reached finish its own work, and says what one is still busy with.
func (p *Page) settleFrames(ctx context.Context, resume bool) (busy string, err error) {
	current := p.action
	if current.watch.Navigating() {
		return "", errReplaced
	}
	current.touch(p.main)
	if current.concluded {
		// A request began just as the page seemed settled.
		current.concluded = false
		current.countTimers(p.Tab.Session)
	}
	offline := current.id != "" && len(current.frames) == 1 && current.watch.Activity() == 0
	concludes := current.ending && offline
	for _, frame := range slices.Backward(slices.Clone(current.frames)) {
		var state struct {
			Busy         string   `json:"busy"`
			SlowRequests []string `json:"slowRequests"`
			Concluded    bool     `json:"concluded"`
		}
		err := frame.Wait(ctx, "settle", Args{"resume": resume, "frames": current.redraws, "concludes": concludes, "offline": offline}, &state)
		switch {
		case frame != p.main && err != nil && Unavailable(ctx, err):
			current.frames = slices.DeleteFunc(current.frames, func(each *Frame) bool { return each == frame })
		case err != nil:
			return "", err
		case frame == p.main:
			current.watch.KnownSlow(state.SlowRequests)
			current.concluded = state.Concluded
		}
		if state.Busy != "" && (frame == p.main || state.Busy != "document") {
			busy = state.Busy
		}
	}
	current.redraws = 0
	return busy, nil
}

// conclude takes the action's listeners out of the page, and returns what they found wrong.
func (p *Page) conclude(ctx context.Context, failure error) (refusal error) {
	current := p.action
	if (current.concluded && current.watch.Activity() == 0) || current.watch.Navigating() || (failure != nil && fault.From(failure).Exit == fault.ExitUnreachable) {
		return nil
	}
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), 200*time.Millisecond)
		defer cancel()
	}
	// A long poll must not cost every call its bound. A slow write is always worth waiting for.
	slow := slices.DeleteFunc(current.watch.Effects().StillLoading, func(label string) bool { return !strings.HasPrefix(label, "GET ") })
	for _, frame := range slices.Clone(current.frames) {
		err := frame.Call(ctx, "conclude", Args{"id": current.id, "slowRequests": slow}, nil)
		if refusal == nil && err != nil && !Replaced(err) && fault.From(err).Exit == fault.ExitFailed {
			refusal = err
		}
	}
	return refusal
}

func (a *action) touch(frame *Frame) {
	if slices.Contains(a.frames, frame) {
		return
	}
	a.frames = append(a.frames, frame)
	if frame.Session != frame.page.Tab.Session && !slices.Contains(a.sessions, frame.Session) {
		a.watch.Include(frame.Session)
		a.countTimers(frame.Session)
	}
}

func (a *action) countTimers(session *cdp.Session) {
	a.sessions = append(a.sessions, session)
	session.Send("Runtime.evaluate", cdp.Params{"expression": invoked(timersScript), "silent": true})
}

// invoked turns the source of a function into a call of it.
func invoked(function string) string { return "(" + function + ")()" }

func closed(err error) bool { return fault.Is(err, "tab_closed") }

func earliest(one, other time.Time) time.Time {
	if other.Before(one) {
		return other
	}
	return one
}
