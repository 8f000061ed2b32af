package allowlist

import (
	"context"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
)

// popups is what a guard knows of new tabs. Only the browser's own session can hold one before its first request,
// and it then holds the person's too: those are let go at once.
type popups struct {
	root      *cdp.Session
	byID      map[string]*popup                 // those that the tab opened, at any remove
	sessions  map[string]*intercept.Interceptor // theirs and their frames', by session id
	unclaimed map[string]*unclaimedTab          // new tabs with no opener that have asked for no page yet
	announced []announcement
	closed    map[string]string // the first address of each that the guard has closed since Set, by id
}

type popup struct {
	sessionID string
	since     time.Time
	asked     string // the first page that it asked for
	arrived   bool   // it has had a page
}

// unclaimedTab is a new tab that may be the person's.
type unclaimedTab struct {
	session *cdp.Session
	// caughtUp is answered once the events that the restricted tab sent before this one's request have been read.
	caughtUp *cdp.Pending
}

func newPopups() popups {
	return popups{byID: map[string]*popup{}, sessions: map[string]*intercept.Interceptor{}, unclaimed: map[string]*unclaimedTab{}}
}

func (g *Guard) watchPopups(ctx context.Context) error {
	root, err := g.tab.Browser.Session(ctx)
	if err != nil {
		return err
	}
	g.mu.Lock()
	g.popups.root = root
	g.mu.Unlock()
	g.tab.Once(g.tab.Session, "Page.enable", nil)
	g.tab.FilterNewTabs(g.stillOpen)
	root.Listen(g.observePopups)
	if err := g.tab.Browser.HoldNewTabs(ctx, g.setUp); err != nil {
		return err
	}
	return g.all.interceptorOf(root).Set(ctx, intercept.Rule{Name: g.tab.ID, Type: intercept.Document, Decide: g.decideForBrowser})
}

// setUp looks at a new tab before it runs.
func (g *Guard) setUp(target cdp.Target, session *cdp.Session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case len(g.lists) == 0:
	case target.OpenerID == "":
		g.popups.unclaimed[target.ID] = &unclaimedTab{session: session}
	case target.OpenerID == g.tab.ID || g.popups.byID[target.OpenerID] != nil:
		g.adopt(target.ID, session)
		g.popups.take("about:blank")
	}
}

// adopt puts a new tab inside the guard. The caller holds mu.
func (g *Guard) adopt(id string, session *cdp.Session) {
	g.popups.byID[id] = &popup{sessionID: session.ID(), since: time.Now()}
	interceptor := intercept.New(session)
	g.popups.sessions[session.ID()] = interceptor
	interceptor.Send(intercept.Rule{Name: ruleName, Decide: g.decide})
	interceptor.AllowSockets(g.lists.socketPatterns())
	session.Send("Page.enable", nil)
	cover(session)
}

// decideForBrowser sees the navigations of every tab, and has a say only in those of popups. One that was opened by a
// middle click names no opener and asks for its page at once, so that request is all that it can be known by.
func (g *Guard) decideForBrowser(request intercept.Request) intercept.Decision {
	g.mu.Lock()
	switch unknown := g.popups.unclaimed[request.FrameID]; {
	case unknown == nil:
	case g.popups.take(request.URL):
		g.adopt(request.FrameID, unknown.session)
	case unknown.caughtUp == nil:
		// The announcement comes by the tab's connection, which may be read later than this one.
		unknown.caughtUp = g.tab.Send("Target.getTargetInfo", nil)
		fallthrough
	case !unknown.caughtUp.Answered():
		defer g.mu.Unlock()
		return intercept.Decision{After: unknown.caughtUp.Done()}
	}
	delete(g.popups.unclaimed, request.FrameID)
	ours := g.popups.byID[request.FrameID] != nil
	g.mu.Unlock()
	if !ours {
		return intercept.Decision{}
	}
	return g.decide(request)
}

func (p *popups) close(id string) {
	p.closed[id] = p.byID[id].asked
	p.root.Send("Target.closeTarget", cdp.Params{"targetId": id})
}

// cover has a session hold its frames and workers, and pass its service worker by.
func cover(session *cdp.Session) {
	session.Send("Network.enable", nil)
	session.Send("Network.setBypassServiceWorker", cdp.Params{"bypass": true})
	session.Send("Target.setAutoAttach", cdp.Params{
		"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": []cdp.Params{{"type": "iframe"}, {"type": "worker"}},
	})
}

func (g *Guard) observePopups(event cdp.Event) {
	g.mu.Lock()
	interceptor := g.popups.sessions[event.SessionID]
	switch params := event.Params; {
	case event.Method == "Target.detachedFromTarget":
		if id := params.Get("targetId").Str; g.popups.byID[id] != nil && g.popups.byID[id].sessionID == params.Get("sessionId").Str {
			delete(g.popups.byID, id)
		}
		delete(g.popups.unclaimed, params.Get("targetId").Str)
		delete(g.popups.sessions, params.Get("sessionId").Str)
	case interceptor == nil:
	case event.Method == "Target.attachedToTarget":
		child := g.popups.root.Child(params.Get("sessionId").Str)
		g.popups.sessions[child.ID()] = interceptor
		interceptor.Cover(child)
		cover(child)
		child.Send("Runtime.runIfWaitingForDebugger", nil)
	case event.Method == "Page.frameNavigated":
		// The blank page that it starts on may be announced after its first request.
		if opened := g.popups.byID[params.Get("frame.id").Str]; opened != nil && opened.asked != "" && params.Get("frame.url").Str != "about:blank" {
			opened.arrived = true
		}
	}
	g.mu.Unlock()
	if interceptor != nil {
		g.observePage(event)
	}
}
