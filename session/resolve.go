package session

import (
	"context"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
)

// Handle is a tab that a command has resolved.
type Handle struct {
	Tab *tab.Tab
	// Bookmark is the session's, whether or not it led to this tab.
	Bookmark Bookmark
	// Recovery says what had to be done about the tab before it could be navigated, if anything.
	Recovery Recovery
	// Fresh says that the tab was opened just now.
	Fresh     bool
	place     Place
	lookalike *Lookalike // set if -m named a host that the tab is not on
}

// Bookmarked reports whether the session's bookmark is on this tab.
func (h Handle) Bookmarked() bool { return h.Bookmark.TabID == h.Tab.ID }

// Own reports whether tabwire opened this tab for the session. Any other is a person's.
func (h Handle) Own() bool { return h.Bookmarked() && h.Bookmark.Own }

// Open connects to the tab that -t, -m or the bookmark names, in that order.
func (p *Pool) Open(ctx context.Context, choice Choice) (Handle, error) {
	handle, err := p.open(ctx, choice)
	if err == nil {
		handle.Tab.NoticeEarlierCrash()
		handle.Tab.Headless = handle.Bookmarked() && handle.Bookmark.Headless
		// A tab that is stuck as well says so to the command itself.
		_, _ = p.EndAbandonedDrag(ctx, handle.Tab)
	}
	return handle, err
}

func (p *Pool) open(ctx context.Context, choice Choice) (Handle, error) {
	bookmark, err := p.Bookmarks.Load(choice.Name)
	if err != nil {
		return Handle{}, err
	}
	_ = touch(p.Bookmarks.Path(choice.Name, bookmarkSuffix)) // A new session has none.
	handle := Handle{Bookmark: bookmark}
	if choice.ByBookmark() {
		return handle, p.openBookmarked(ctx, choice, &handle)
	}
	var browser *cdp.Browser
	if p.connectedTo(choice.Target) {
		if picked, known := p.lookalikes.Load(choice.Target); known {
			handle.lookalike = picked.(*Lookalike)
		}
		// A batch or a playbook names its tab again at every step, and need not list the tabs each time.
		if browser, handle.place, err = p.browser(ctx, choice, bookmark, recorded); err == nil {
			handle.Tab, err = p.Attach(ctx, browser, choice.Target)
		}
		return handle, err
	}
	if browser, handle.place, err = p.browser(ctx, choice, bookmark, verified); err != nil {
		return handle, err
	}
	tabs, err := bookmark.tabsInReach(ctx, browser)
	if err != nil {
		return handle, err
	}
	picked, err := pick(tabs, choice)
	if err != nil {
		return handle, err
	}
	if touch(p.Bookmarks.TabStore(picked.ID).path) != nil {
		p.Bookmarks.sweep(ctx)
	}
	if !ParseHostPattern(choice.Match).Matches(picked.URL) {
		handle.lookalike = &Lookalike{choice.Match, origin.Of(picked.URL)}
		p.lookalikes.Store(picked.ID, handle.lookalike)
	}
	handle.Tab, err = p.Attach(ctx, browser, picked.ID)
	return handle, err
}

func (p *Pool) connectedTo(id string) bool {
	open := p.Attached(id)
	return open != nil && open.Err() == nil
}

func (p *Pool) openBookmarked(ctx context.Context, choice Choice, handle *Handle) error {
	bookmark := handle.Bookmark
	gotoURL := "tabwire goto URL"
	if bookmark.Name != DefaultName {
		gotoURL = "tabwire -s " + bookmark.Name + " goto URL"
	}
	if bookmark.TabID == "" {
		return fault.New("no_tab", "session %s has no tab yet", bookmark.Name).
			WithHint("%s    # or pick an open tab with -m TEXT", gotoURL)
	}
	browser, place, err := p.browser(ctx, choice, bookmark, recorded)
	if err != nil {
		return err
	}
	handle.place, handle.lookalike = place, bookmark.Lookalike
	handle.Tab, err = p.Attach(ctx, browser, bookmark.TabID)
	if err != nil && place.Profile != "" {
		// Whatever answers on the recorded port may not be our browser.
		if _, _, err := p.browser(ctx, choice, bookmark, verified); err != nil {
			return err
		}
	}
	if fault.Is(err, "tab_closed") {
		otherwise := "the browser was restarted"
		if browser.Endpoint.IsShared() {
			otherwise = "it is not shared"
		}
		return fault.New("tab_closed", "the tab of session %s is gone: it was closed or discarded, or %s", bookmark.Name, otherwise).
			WithHint("%s    # opens a new one", gotoURL)
	}
	return err
}
