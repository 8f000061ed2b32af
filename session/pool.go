package session

import (
	"context"
	"sync"
	"sync/atomic"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/home"
	"tabwire/internal/secret"
)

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
