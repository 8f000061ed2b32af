package verb

import (
	"context"
	"time"

	"tabwire/internal/fault"
	"tabwire/session"
)

// UseLiveTab gives the command a tab that can be navigated: it makes the bookmark's if that is missing, and frees,
// restarts or replaces one that is stuck.
func (e *Env) UseLiveTab(ctx context.Context) error {
	handle, err := e.Pool.OpenOrMake(ctx, e.Options.Choice())
	if err == nil && !handle.Fresh {
		handle, err = e.revive(ctx, handle)
	}
	if err != nil {
		return err
	}
	return e.UseTab(ctx, handle)
}

func (e *Env) revive(ctx context.Context, handle session.Handle) (session.Handle, error) {
	if err := e.RefuseIfPaused(handle); err != nil {
		return handle, err
	}
	patience := min(ElementTimeout, time.Until(e.Deadline)) / 3
	answers, err := handle.Tab.Answers(ctx, patience)
	if fault.Is(err, "tab_crashed") {
		return handle, handle.Tab.Restart(ctx)
	}
	if answers || err != nil {
		return handle, err
	}
	// A tab that another command is using, or that is only slow, must not be lost: it gets half of the time left.
	done, err := e.Pool.Bookmarks.Ledger(handle.Tab.ID).TakeTurn(ctx)
	if err != nil {
		return handle, err
	}
	defer done()
	if answers, err := handle.Tab.Answers(ctx, patience/4); answers || err != nil {
		return handle, err
	}
	freeing, cancel := context.WithTimeout(ctx, time.Until(e.Deadline)/2)
	defer cancel()
	if err = handle.Tab.Unblock(freeing); !fault.Is(err, "no_answer") {
		return handle, err
	}
	if !handle.Bookmarked() || !handle.Bookmark.Own {
		return handle, fault.Unreachable("no_answer", "the tab does not answer, and tabwire replaces only tabs that it opened").
			WithHint("tabwire show    # wakes a discarded tab; tabwire new URL leaves it alone")
	}
	return e.Pool.Replace(ctx, e.Options.Choice(), handle)
}
