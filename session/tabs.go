package session

import (
	"context"
	"errors"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

// OpenOrMake is Open, except that a bookmark whose tab is missing or gone gets a new one, in a managed browser that
// is started if need be. It never adopts a tab that is already open.
func (p *Pool) OpenOrMake(ctx context.Context, choice Choice) (Handle, error) {
	handle, err := p.Open(ctx, choice)
	if !choice.ByBookmark() || !fault.Is(err, "no_tab", "tab_closed", "no_browser") {
		return handle, err
	}
	gone := handle.Bookmark
	if handle, err = p.makeTab(ctx, choice, gone.Context != "", &gone.TabID); gone.TabID != "" {
		handle.Recovery = Reopened
	}
	return handle, err
}

// New opens a tab and moves the bookmark to it. An isolated tab has cookies and storage of its own.
func (p *Pool) New(ctx context.Context, choice Choice, isolated bool) (Handle, error) {
	return p.makeTab(ctx, choice, isolated, nil)
}

// replace gives the bookmark a new tab in place of one of our own that is stuck.
func (p *Pool) replace(ctx context.Context, choice Choice, stuck Handle) (Handle, error) {
	handle, err := p.makeTab(ctx, choice, stuck.Bookmark.Context != "", &stuck.Tab.ID)
	if err == nil {
		// A stuck page takes its time to go, and nothing depends on it.
		_, err = stuck.Tab.Browser.Call(ctx, "Target.closeTarget", cdp.Params{"targetId": stuck.Tab.ID})
	}
	return handle, err
}

// errAlreadyReplaced says that another process has already given the bookmark a new tab.
var errAlreadyReplaced = errors.New("the tab was replaced by another process")

// makeTab opens a tab for the bookmark. If replaced names a tab that is gone, racing commands share one new tab.
func (p *Pool) makeTab(ctx context.Context, choice Choice, isolated bool, replaced *string) (Handle, error) {
	handle := Handle{Fresh: true}
	var browser *cdp.Browser
	made := ""
	bookmark, err := p.Bookmarks.Update(ctx, choice.Name, func(bookmark *Bookmark) (err error) {
		if replaced != nil && bookmark.TabID != *replaced {
			return errAlreadyReplaced
		}
		if browser, handle.place, err = p.browser(ctx, choice, *bookmark, launched); err != nil {
			return err
		}
		if replaced == nil && isolated {
			bookmark.Context = ""
		}
		// An isolated session never drifts into the person's profile.
		if made, err = p.newTab(ctx, browser, handle.place, bookmark, isolated || bookmark.Context != ""); err != nil {
			return err
		}
		if bookmark.TabID != "" {
			p.Bookmarks.TabStore(made).continueFrom(p.Bookmarks.TabStore(bookmark.TabID))
			if err := p.Bookmarks.ExtendHistory(made, History{Tabs: []string{bookmark.TabID}}); err != nil {
				return err
			}
		}
		bookmark.Browser, bookmark.TabID, bookmark.Own, bookmark.Lookalike = handle.place, made, true, nil
		bookmark.Headless, err = browser.Headless(ctx)
		return err
	})
	switch {
	case errors.Is(err, errAlreadyReplaced):
		handle, err = p.open(ctx, choice)
		handle.Fresh = true
		return handle, err
	case err != nil && made != "":
		return handle, errors.Join(err, browser.CloseTab(ctx, made))
	case err != nil:
		return handle, err
	}
	p.Bookmarks.sweep(ctx)
	handle.Bookmark = bookmark
	if handle.Tab, err = p.Attach(ctx, browser, made); err == nil {
		handle.Tab.Headless = bookmark.Headless
	}
	return handle, err
}

func (p *Pool) newTab(ctx context.Context, browser *cdp.Browser, place Place, bookmark *Bookmark, isolated bool) (id string, err error) {
	if !isolated || bookmark.Context != "" {
		// An isolated session keeps its cookies through a closed tab, but not through a restart.
		if id, err = browser.NewTab(ctx, bookmark.Context); !isolated || !cdp.Refused(err) {
			return id, err
		}
	}
	bookmark.Guest = false
	if bookmark.Context, err = p.newContext(ctx, browser, place, bookmark.Confined); err != nil {
		return "", err
	}
	return browser.NewTab(ctx, bookmark.Context)
}

// Bind puts a bookmark on a tab that is already open.
func (p *Pool) Bind(ctx context.Context, name string, to Handle) error {
	// A session on an isolated tab stays isolated when goto gives it another.
	named, err := to.Tab.InContext(ctx, cdp.Params{})
	if err != nil && !cdp.Refused(err) && !fault.Is(err, "other_profile") {
		return err
	}
	isolated, _ := named["browserContextId"].(string)
	_, err = p.Bookmarks.Update(ctx, name, func(bookmark *Bookmark) error {
		if bookmark.TabID != to.Tab.ID {
			bookmark.Guest = isolated != "" && (bookmark.Guest || bookmark.Context != isolated)
			bookmark.Own, bookmark.Context, bookmark.Headless = false, isolated, to.Tab.Headless
		}
		bookmark.Browser, bookmark.TabID, bookmark.Lookalike = to.place, to.Tab.ID, to.lookalike
		return nil
	})
	return err
}

func (h Handle) ownsContext() bool {
	return h.Bookmarked() && h.Bookmark.Context != "" && !h.Bookmark.Guest
}

// ClosesWith lists the tabs that CloseTab would close: the tab, and with an isolated one those that it has opened.
func (p *Pool) ClosesWith(ctx context.Context, handle Handle) ([]cdp.Target, error) {
	if handle.ownsContext() {
		return handle.Tab.Browser.TabsInContext(ctx, handle.Bookmark.Context)
	}
	info, err := handle.Tab.Info(ctx)
	return []cdp.Target{info}, err
}

// CloseTab closes a tab without asking its page, and with an isolated one its cookies and storage.
func (p *Pool) CloseTab(ctx context.Context, handle Handle) error {
	browser := handle.Tab.Browser
	if err := browser.CloseTab(ctx, handle.Tab.ID); err != nil {
		return err
	}
	p.Bookmarks.TabStore(handle.Tab.ID).remove()
	if !handle.ownsContext() {
		return nil
	}
	return disposeContext(ctx, browser, handle.Bookmark.Context)
}
