package commands

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/refs"
	"tabwire/session"
)

// extendTrail notes where an action took the tab, for a later state save.
func (e *Env) extendTrail(outcome refs.Outcome) error {
	more := session.Trail{Visits: outcome.Visits}
	for _, opened := range outcome.NewTabs {
		more.Add(opened.URL)
		more.Tabs = append(more.Tabs, opened.ID)
	}
	return e.Pool.Bookmarks.ExtendTrail(e.handle.Tab.ID, more)
}

// trail is all that is known of where the command's tab has been.
func (e *Env) trail(ctx context.Context, handle session.Handle) (session.Trail, error) {
	trail := e.Pool.Bookmarks.Trail(handle.Tab.ID)
	var now tab.Visits
	info, err := handle.Tab.Info(ctx)
	now.Add(info.URL)
	// The history of a person's own tab is theirs, and no part of the session.
	if err == nil && handle.Bookmarked() && handle.Bookmark.Own {
		err = handle.Tab.AddHistory(ctx, &now)
	}
	for _, origin := range now.Origins {
		trail.Add(origin)
	}
	return trail, err
}
