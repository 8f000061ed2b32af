package session

import (
	"context"
	"time"

	"tabwire/internal/fault"
)

// A tab that has not answered by then may be stuck.
const suspectAfter = 5 * time.Second / 3

// Revive returns a tab that can be navigated: it frees, restarts or replaces one that is stuck.
func (p *Pool) Revive(ctx context.Context, choice Choice, handle Handle, deadline time.Time) (Handle, error) {
	patience := min(suspectAfter, time.Until(deadline)/3)
	answers, err := handle.Tab.Answers(ctx, patience)
	if fault.Is(err, "tab_crashed") {
		return handle, handle.Tab.Restart(ctx)
	}
	if answers || err != nil {
		return handle, err
	}
	// A tab that another command is using, or that is only slow, must not be lost: it gets half of the time left.
	done, err := p.Bookmarks.Ledger(handle.Tab.ID).TakeTurn(ctx)
	if err != nil {
		return handle, err
	}
	defer done()
	if answers, err := handle.Tab.Answers(ctx, patience/4); answers || err != nil {
		return handle, err
	}
	freeing, cancel := context.WithTimeout(ctx, time.Until(deadline)/2)
	defer cancel()
	if err = handle.Tab.Unblock(freeing); !fault.Is(err, "no_answer") {
		return handle, err
	}
	if !handle.Own() {
		return handle, fault.Unreachable("no_answer", "the tab does not answer, and tabwire replaces only tabs that it opened").
			WithHint("tabwire show    # wakes a discarded tab; tabwire new URL leaves it alone")
	}
	return p.Replace(ctx, choice, handle)
}
