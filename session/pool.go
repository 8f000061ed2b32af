package session

import (
	"cmp"
	"context"
	"net/http"
	"path/filepath"
	"sync"
	"sync/atomic"

	"tabwire/cdp"
	"tabwire/cdp/chrome"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/secret"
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

// Pool holds one process's connections: one to each tab, made on first use. It is safe for concurrent use.
type Pool struct {
	Bookmarks Bookmarks
	Trace     cdp.Tracer
	// Verb is the process's, which a share shows to the person.
	Verb string
	// OnPrompt is called when a browser is seen to wait for its owner's approval.
	OnPrompt func()
	everyday atomic.Pointer[cdp.Browser]
	// Secrets learns those that earlier commands gave to each browser.
	Secrets *secret.Redactor
	opened  sync.Map // what each file under secrets/ holds, by path
	// lookalikes is by tab, since a playbook goes on by id with the tab that -m picked.
	lookalikes sync.Map

	mu       sync.Mutex // guards the maps
	browsers map[string]*cdp.Browser
	tabs     map[string]*tab.Tab
}

// NewPool returns a pool that keeps its files in dir.
func NewPool(dir home.Dir) *Pool {
	return &Pool{Bookmarks: Bookmarks{dir}, Secrets: &secret.Redactor{}, browsers: map[string]*cdp.Browser{}, tabs: map[string]*tab.Tab{}}
}

// Close ends every connection.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, open := range p.tabs {
		open.Close()
	}
	for _, browser := range p.browsers {
		browser.Close()
	}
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
		instance, err := p.managed(ctx, chrome.Profile{Home: p.Bookmarks.Home, Name: place.Profile}, how)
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

func (p *Pool) managed(ctx context.Context, profile chrome.Profile, how reach) (instance chrome.Instance, err error) {
	found := true
	switch how {
	case recorded:
		instance, found, err = profile.Recorded()
	case verified:
		instance, found, err = profile.Running(ctx)
	case launched:
		instance, _, err = profile.Launch(ctx, chrome.Options{})
	}
	if err == nil && !found {
		err = fault.New("no_browser", "the browser of profile %s is not running", profile.Name).
			WithHint("%s    # starts it; for a browser of your own, pass --cdp", profile.Command("goto URL"))
	}
	return instance, err
}

// StagingDir is a folder for downloads that a handle's browser can write to.
func (p *Pool) StagingDir(handle Handle) string {
	if handle.place.Profile != "" {
		if own := (chrome.Profile{Home: p.Bookmarks.Home, Name: handle.place.Profile}).ConfinedDir(); own != "" {
			return filepath.Join(own, "downloads")
		}
	}
	return p.Bookmarks.Home.Path("downloads")
}

// BrowserAt returns this process's handle on the browser at an endpoint.
func (p *Pool) BrowserAt(endpoint cdp.Endpoint) *cdp.Browser {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := endpoint.Key()
	if p.browsers[key] == nil {
		p.browsers[key] = cdp.NewBrowser(endpoint, p.Trace)
		p.browsers[key].OnPrompt = p.OnPrompt
	}
	return p.browsers[key]
}

// Attached returns this process's connection to a tab if it has made one, or nil.
func (p *Pool) Attached(id string) *tab.Tab {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.tabs[id]
}

// Attach returns this process's connection to a tab.
func (p *Pool) Attach(ctx context.Context, browser *cdp.Browser, id string) (*tab.Tab, error) {
	open := p.Attached(id)
	if open != nil && open.Browser == browser && open.Err() == nil {
		return open, nil
	}
	if open != nil {
		open.Close()
	}
	open, err := tab.Attach(ctx, browser, id)
	if err != nil {
		return nil, err
	}
	open.Store = tabValues{p.Bookmarks.TabStore(id)}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.tabs[id] = open
	return open, nil
}
