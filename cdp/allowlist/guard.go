package allowlist

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
)

const (
	ruleName     = "allow-domains"
	sitesTracked = 20
)

// Guard guards one connection to a tab. It stays up between the steps of a batch.
type Guard struct {
	tab *tab.Tab
	all *Guards

	mu      sync.Mutex // guards the fields below
	lists   Lists
	up      bool
	stopped Stopped
	popups  popups
	sockets map[string]string // the addresses of WebSockets outside the lists, by request id
}

// Stopped is what a guard has held back.
type Stopped struct {
	// Navigation is the error for the first attempt to take the tab, or one that it opened, outside.
	Navigation error
	// Sites are those to which the page's other requests were going.
	Sites []string
}

func (s *Stopped) addSite(address string) {
	if site := Site(address); len(s.Sites) < sitesTracked && !slices.Contains(s.Sites, site) {
		s.Sites = append(s.Sites, site)
	}
}

// Guards are those of one process. The zero value is ready, and is safe for concurrent use.
type Guards struct {
	mu           sync.Mutex
	byTab        map[*tab.Tab]*Guard
	interceptors map[*cdp.Session]*intercept.Interceptor // a browser's session has room for one
}

// Around returns a tab's guard, which does nothing until it is given lists.
func (all *Guards) Around(open *tab.Tab) *Guard {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byTab == nil {
		all.byTab, all.interceptors = map[*tab.Tab]*Guard{}, map[*cdp.Session]*intercept.Interceptor{}
	}
	if all.byTab[open] == nil {
		all.byTab[open] = &Guard{tab: open, all: all, popups: newPopups(), sockets: map[string]string{}}
	}
	return all.byTab[open]
}

func (all *Guards) interceptorOf(root *cdp.Session) *intercept.Interceptor {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.interceptors[root] == nil {
		all.interceptors[root] = intercept.New(root)
	}
	return all.interceptors[root]
}

// Set makes the lists hold from now on.
func (g *Guard) Set(ctx context.Context, lists Lists) error {
	g.mu.Lock()
	if sockets := lists.socketPatterns(); !slices.Equal(sockets, g.lists.socketPatterns()) {
		g.tab.Interceptor().AllowSockets(sockets)
		for _, interceptor := range g.popups.sessions {
			interceptor.AllowSockets(sockets)
		}
	}
	g.lists, g.stopped, g.popups.closed = lists, Stopped{}, map[string]string{}
	up := g.up
	g.mu.Unlock()
	if len(lists) == 0 {
		g.tab.Restrict(nil)
		return nil
	}
	if g.tab.Restrict(lists.Check); up {
		return nil
	}
	if err := checkBuild(ctx, g.tab); err != nil {
		return err
	}
	g.tab.Listen(func(event cdp.Event) {
		if g.tab.Owns(event) {
			g.observePage(event)
		}
	})
	if err := g.tab.Intercept(ctx, intercept.Rule{Name: ruleName, Decide: g.decide}); err != nil {
		return err
	}
	if err := g.watchPopups(ctx); err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.up = true
	return nil
}

// Finish waits for the tabs that were just opened to reach their pages, and says what was stopped since Set.
func (g *Guard) Finish(ctx context.Context) Stopped {
	g.awaitPopups(ctx)
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.stopped
}

// observePage sees the events of the tab, its popups, and their frames and workers.
func (g *Guard) observePage(event cdp.Event) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.popups.onAnnouncement(event)
	g.onSocketEvent(event)
}

func (g *Guard) decide(request intercept.Request) intercept.Decision {
	g.mu.Lock()
	defer g.mu.Unlock()
	refused := g.lists.Check(request.URL)
	opened := g.popups.byID[request.FrameID]
	if opened != nil && request.Type == intercept.Document {
		opened.asked = cmp.Or(opened.asked, request.URL)
		g.popups.take(request.URL)
	}
	switch {
	case refused == nil:
	case request.Type == intercept.Document && (request.FrameID == g.tab.MainFrame() || opened != nil):
		if g.stopped.Navigation == nil {
			g.stopped.Navigation = refused
		}
		if opened != nil && !opened.arrived {
			g.popups.close(request.FrameID)
		}
	default:
		g.stopped.addSite(request.URL)
	}
	return intercept.Decision{Block: refused}
}
