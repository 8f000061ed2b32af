package session

import (
	"context"

	"tabwire/cdp"
)

// Isolation is the browser context of one run: cookies, storage and a cache that no other has.
type Isolation struct {
	pool      *Pool
	browser   *cdp.Browser
	place     Place
	contextID string
}

// Isolate makes one. The browser disposes of it by itself if this process is killed.
func (p *Pool) Isolate(ctx context.Context, choice Choice) (*Isolation, error) {
	browser, place, err := p.Reach(ctx, choice)
	if err != nil {
		return nil, err
	}
	contextID, err := p.newContext(ctx, browser, place, true)
	return &Isolation{p, browser, place, contextID}, err
}

// newContext makes a browser context that can get out as the profile's own does: each needs the proxy's password anew.
func (p *Pool) newContext(ctx context.Context, browser *cdp.Browser, place Place, temporary bool) (string, error) {
	contextID, err := browser.NewContext(ctx, temporary)
	if err != nil || place.Profile == "" {
		return contextID, err
	}
	instance, _, err := p.profile(place.Profile).Recorded()
	if err == nil {
		_, err = instance.Settings.Proxy.LogIn(ctx, browser, contextID)
	}
	if err != nil {
		_ = disposeContext(ctx, browser, contextID)
		return "", err
	}
	return contextID, nil
}

// disposeContext closes a browser context with its tabs.
func disposeContext(ctx context.Context, browser *cdp.Browser, contextID string) error {
	_, err := browser.Call(ctx, "Target.disposeBrowserContext", cdp.Params{"browserContextId": contextID})
	return err
}

// Confine makes a session open and find its tabs in the context. A step may have closed the session or made it anew,
// so this goes before each.
func (i *Isolation) Confine(ctx context.Context, name string) error {
	if known, err := i.pool.Bookmarks.Load(name); err != nil || known.Confined {
		return err
	}
	_, err := i.pool.Bookmarks.Update(ctx, name, func(bookmark *Bookmark) error {
		if bookmark.Confined = true; bookmark.Context == "" {
			bookmark.Browser, bookmark.Context, bookmark.Guest = i.place, i.contextID, true
		}
		return nil
	})
	return err
}

// Dispose closes the context with its tabs, and any that the sessions have made for themselves.
func (i *Isolation) Dispose(ctx context.Context, sessions []string) {
	contexts := map[string]bool{i.contextID: true}
	for _, name := range sessions {
		if bookmark, err := i.pool.Bookmarks.Load(name); err == nil && bookmark.Context != "" && !bookmark.Guest {
			contexts[bookmark.Context] = true
		}
	}
	// They are all temporary, so what cannot be closed now goes with the connection.
	for id := range contexts {
		tabs, _ := i.browser.TabsInContext(ctx, id)
		_ = disposeContext(ctx, i.browser, id)
		for _, each := range tabs {
			i.pool.Bookmarks.TabStore(each.ID).remove()
		}
	}
}

func (b Bookmark) tabsInReach(ctx context.Context, browser *cdp.Browser) ([]cdp.Target, error) {
	if b.Confined {
		return browser.TabsInContext(ctx, b.Context)
	}
	return browser.Tabs(ctx)
}
