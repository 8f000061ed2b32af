package session

import (
	"cmp"
	"context"
	"net/http"

	"tabwire/cdp"
	"tabwire/cdp/chrome"
	"tabwire/internal/fault"
)

// Choice is what the global flags say about which browser and tab to use.
type Choice struct {
	CDP     string
	Header  http.Header
	Profile string
	Name    string
	Match   string
	Target  string
	First   bool
	// Hides, if set, reports the tabs whose title and address no error may show.
	Hides func(address string) bool
}

// ByBookmark reports whether the tab is the bookmark's, and not one picked by -t or -m.
func (c Choice) ByBookmark() bool { return c.Target == "" && c.Match == "" }

// Place is a browser as a bookmark remembers it: a managed profile, or an endpoint without its tokens.
type Place struct {
	Profile string `json:"profile,omitempty"`
	CDP     string `json:"cdp,omitempty"`
	// Partial says that CDP lacks a path or token, so that --cdp must be given again.
	Partial bool `json:"partial,omitempty"`
}

// reach says how sure to be of a managed browser.
type reach int

const (
	recorded reach = iota // trust the recorded port: enough to dial a known tab, whose id no other browser has
	verified
	launched // start it if need be
)

// Browser returns the browser that the flags, or else the bookmark, name. It starts none.
func (p *Pool) Browser(ctx context.Context, choice Choice) (*cdp.Browser, error) {
	bookmark, err := p.Bookmarks.Load(choice.Name)
	if err != nil {
		return nil, err
	}
	browser, _, err := p.browser(ctx, choice, bookmark, verified)
	return browser, err
}

// Reach returns the browser that the flags or the bookmark name, once it has answered. A managed one is started.
func (p *Pool) Reach(ctx context.Context, choice Choice) (*cdp.Browser, Place, error) {
	bookmark, err := p.Bookmarks.Load(choice.Name)
	if err != nil {
		return nil, Place{}, err
	}
	browser, place, err := p.browser(ctx, choice, bookmark, launched)
	if err == nil {
		_, err = browser.Call(ctx, "Browser.getVersion", nil)
	}
	return browser, place, err
}

// Named returns the browser at a choice's endpoint without reaching it, or nil for the everyday one.
func (p *Pool) Named(choice Choice) (*cdp.Browser, error) {
	if isAuto(choice.CDP) {
		return nil, nil
	}
	browser, _, err := p.locate(context.Background(), choice, Bookmark{}, recorded)
	return browser, err
}

func (p *Pool) browser(ctx context.Context, choice Choice, bookmark Bookmark, how reach) (*cdp.Browser, Place, error) {
	browser, place, err := p.locate(ctx, choice, bookmark, how)
	if err == nil {
		err = p.recall(ctx, browser)
	}
	return browser, place, err
}

func (p *Pool) locate(ctx context.Context, choice Choice, bookmark Bookmark, how reach) (*cdp.Browser, Place, error) {
	address, profile := choice.CDP, choice.Profile
	if address == "" && profile == "" {
		if bookmark.Browser.Partial {
			return nil, Place{}, fault.New("no_browser", "the session's browser is at %s, whose whole address is never stored", bookmark.Browser.CDP).
				WithHint("pass --cdp and any --cdp-header again, or set TABWIRE_CDP and TABWIRE_CDP_HEADER")
		}
		address, profile = bookmark.Browser.CDP, bookmark.Browser.Profile
	}
	if address == "" {
		place := Place{Profile: cmp.Or(profile, chrome.DefaultProfile)}
		instance, err := p.managed(ctx, p.profile(place.Profile), how)
		if err != nil {
			return nil, place, err
		}
		browser := p.BrowserAt(cdp.Loopback(instance.Port))
		browser.SetHeadless(instance.Headless)
		return browser, place, nil
	}
	if isAuto(address) {
		browser, err := p.everydayBrowser(ctx)
		return browser, Place{CDP: auto}, err
	}
	if isShared(address) {
		browser, err := p.sharedBrowser()
		return browser, Place{CDP: cdp.SharedName}, err
	}
	endpoint, err := cdp.ParseEndpoint(address)
	if err != nil {
		return nil, Place{}, err
	}
	endpoint.Header = choice.Header
	return p.BrowserAt(endpoint), Place{CDP: endpoint.String(), Partial: !endpoint.Plain()}, nil
}
