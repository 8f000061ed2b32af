package session

import (
	"context"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
)

const (
	// A tab that has not answered by then may be stuck.
	suspectAfter = 5 * time.Second / 3
	// However short the deadline, a page that is silent for less than this is only busy.
	shortestHang = 10 * time.Second
	// The browser lets go of a page that has no question to ask well within this time.
	leavesWithin = 1500 * time.Millisecond
)

// Recovery is what was done about a tab that could not be navigated.
type Recovery string

// The ways of recovering.
const (
	Freed     Recovery = "freed"     // it was busy, or behind a dialog
	Restarted Recovery = "restarted" // it had crashed
	Stopped   Recovery = "stopped"   // its script did not end
	Reopened  Recovery = "reopened"  // it was gone
	Replaced  Recovery = "replaced"  // its script did not end, and the browser would not leave its page
)

// Recover returns a tab that can be navigated. It waits for one that is busy, and frees or restarts one that is stuck.
// Only with mayDiscard does it replace one whose page may hold unsaved work.
func (p *Pool) Recover(ctx context.Context, choice Choice, handle Handle, deadline time.Time, mayDiscard bool) (Handle, error) {
	timeout, hung := min(suspectAfter, time.Until(deadline)/3), hungAt(deadline)
	answers, err := handle.Tab.Answers(ctx, timeout)
	if fault.Is(err, "tab_crashed") {
		handle.Recovery = Restarted
		return handle, handle.Tab.Restart(ctx)
	}
	if answers || err != nil {
		return handle, err
	}
	// Another command may be keeping it busy.
	done, err := p.Bookmarks.TabStore(handle.Tab.ID).TakeTurn(ctx)
	if err != nil {
		return handle, err
	}
	defer done()
	if answers, err := handle.Tab.Answers(ctx, timeout/4); answers || err != nil {
		return handle, err
	}
	switch hangs, err := outwait(ctx, handle.Tab, hung, deadline); {
	case !hangs:
		handle.Recovery = Freed
		return handle, err
	case !handle.Own():
		return handle, fault.New("no_answer", "the tab does not answer, and tabwire stops only the pages of tabs that it opened").
			WithHint("tabwire show    # wakes a discarded tab; tabwire new URL leaves it alone")
	}
	switch err = handle.Tab.Abandon(ctx, leavesWithin); {
	case !fault.Is(err, "no_answer"):
		handle.Recovery = Stopped
		return handle, err
	case !mayDiscard:
		return handle, fault.New("no_answer", "the tab does not answer, and its page may hold unsaved work").
			WithHint("add --dialog accept to replace the tab all the same")
	}
	handle, err = p.replace(ctx, choice, handle)
	handle.Recovery = Replaced
	return handle, err
}

// hungAt is when a page that is silent from now on counts as hung. That leaves a third of the time for what follows.
func hungAt(deadline time.Time) time.Time {
	return time.Now().Add(max(time.Until(deadline)*2/3, shortestHang))
}

// outwait dismisses any dialog, and waits for the page to answer.
func outwait(ctx context.Context, open *tab.Tab, hung, deadline time.Time) (hangs bool, err error) {
	freeing, cancel := context.WithTimeout(ctx, min(time.Until(hung), time.Until(deadline)))
	defer cancel()
	switch err := open.Unblock(freeing); {
	case !fault.Is(err, "no_answer"):
		return false, err
	case hung.After(deadline):
		return false, fault.New("no_answer", "the tab is busy, and stays on its page").WithHint("allow more time with --timeout")
	}
	return true, nil
}

// AskToLeave is the tab's own, for a page that may be silent. A person's tab is then left untouched, and one of
// tabwire's own is asked only once it counts as hung. With mayDiscard, neither is waited for.
func AskToLeave(ctx context.Context, open *tab.Tab, own, mayDiscard bool, deadline time.Time) error {
	const busyFor = 5 * time.Second
	timeout, hung := min(busyFor, time.Until(deadline)/3), hungAt(deadline)
	silence := timeout
	if own || mayDiscard {
		silence = min(timeout, suspectAfter)
	}
	switch answers, err := open.Answers(ctx, silence); {
	case err != nil:
		return err
	case answers:
	case mayDiscard || !own:
		return cdp.Silent(ctx)
	default:
		if _, err := outwait(ctx, open, hung, deadline); err != nil {
			return err
		}
		timeout = leavesWithin
	}
	return open.AskToLeave(ctx, timeout)
}

// EndAbandonedDrag cures a tab that a command left deaf by being killed in the middle of a drag.
func (p *Pool) EndAbandonedDrag(ctx context.Context, open *tab.Tab) (found bool, err error) {
	if !open.MayBeDragging() {
		return false, nil
	}
	now, cancel := context.WithTimeout(ctx, 0)
	defer cancel()
	done, err := p.Bookmarks.TabStore(open.ID).TakeTurn(now)
	if fault.Is(err, "tab_busy") {
		return false, nil // its command is alive
	}
	if err != nil {
		return true, err
	}
	defer done()
	ctx, cancel = context.WithTimeout(ctx, suspectAfter)
	defer cancel()
	return true, open.CancelDrag(ctx)
}
