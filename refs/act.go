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
	sessions []*cdp.Session // those of other processes, which it also watches
	counting bool           // whether the top frame's timeouts are being counted
	settling bool
	redraws  int // frames that the page must draw before it counts as settled
	lingers  bool
	// An action that set nothing off is concluded by the very call that finds the page settled.
	concluded bool
	settledAt *int // the watch's activity when SettleAndCall ended, unless a call has followed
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
	p.action = &action{id: id, watch: p.Tab.Watch(how.WatchOptions), counting: how.Navigates}
	watch := p.action.watch
	defer func() { p.action, p.next = nil, nil }()
	if how.Navigates {
		go scriptSource() // while the server answers
	}
	// An app that draws itself from a timeout must be counted from its first script on.
	p.Tab.Once(p.Tab.Session, "Page.addScriptToEvaluateOnNewDocument", cdp.Params{"source": timersSource()})

	var outcome Outcome
	err := do()
	if at := p.action.settledAt; err == nil && (at == nil || *at != watch.Activity()) {
		if err = p.settle(ctx, ending{concludes: true}); closed(err) {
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

// conclude takes the action's listeners out of the page, and returns what they found wrong, or that the page hangs.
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
		stuck := frame == p.main && fault.Is(err, "no_answer")
		if refusal == nil && err != nil && !Replaced(err) && (stuck || fault.From(err).Exit == fault.ExitFailed) {
			refusal = err
		}
	}
	return refusal
}

// join makes a call to a frame part of the action.
func (a *action) join(frame *Frame, request *call) {
	a.touch(frame)
	if a.settledAt = nil; a.concluded {
		a.concluded, a.counting = false, false
	}
	// The top frame's script starts the count as part of the call, which saves a message.
	request.Action, request.CountTimers = a.id, !a.counting && frame.Parent == nil
	if !a.counting && frame.Parent != nil {
		countTimers(frame.page.Tab.Session)
	}
	a.counting = true
}

func (a *action) touch(frame *Frame) {
	if slices.Contains(a.frames, frame) {
		return
	}
	a.frames = append(a.frames, frame)
	if frame.Session != frame.page.Tab.Session && !slices.Contains(a.sessions, frame.Session) {
		a.sessions = append(a.sessions, frame.Session)
		a.watch.Include(frame.Session)
		countTimers(frame.Session)
	}
}

func countTimers(session *cdp.Session) {
	session.Send("Runtime.evaluate", cdp.Params{"expression": timersSource(), "silent": true})
}

func closed(err error) bool { return fault.Is(err, "tab_closed") }
