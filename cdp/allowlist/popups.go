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
	unclaimed map[string]*stranger              // new tabs with no opener that have asked for no page yet
	announced []announcement
	closed    map[string]string // the first address of each that the guard has closed since Set, by id
}

type popup struct {
	sessionID string
	since     time.Time
	asked     string // the first page that it asked for
	arrived   bool   // it has had a page
}

// stranger is a new tab that may be the person's.
type stranger struct {
	session *cdp.Session
	// caughtUp is answered once the events that the fenced tab sent before the stranger's request have been read.
	caughtUp *cdp.Pending
}

func newPopups() popups {
	return popups{byID: map[string]*popup{}, sessions: map[string]*intercept.Interceptor{}, unclaimed: map[string]*stranger{}}
}

func (f *Guard) watchPopups(ctx context.Context) error {
	root, err := f.tab.Browser.Session(ctx)
	if err != nil {
		return err
	}
	f.mu.Lock()
	f.popups.root = root
	f.mu.Unlock()
	f.tab.Once(f.tab.Session, "Page.enable", nil)
	f.tab.SiftNewTabs(f.spared)
	root.Listen(f.observePopups)
	if err := f.tab.Browser.HoldNewTabs(ctx, f.setUp); err != nil {
		return err
	}
	return f.all.interceptorOf(root).Set(ctx, intercept.Rule{Name: f.tab.ID, Type: intercept.Document, Decide: f.decideForBrowser})
}

// setUp looks at a new tab before it runs.
func (f *Guard) setUp(target cdp.Target, session *cdp.Session) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case len(f.lists) == 0:
	case target.OpenerID == "":
		f.popups.unclaimed[target.ID] = &stranger{session: session}
	case target.OpenerID == f.tab.ID || f.popups.byID[target.OpenerID] != nil:
		f.adopt(target.ID, session)
		f.popups.take("about:blank")
	}
}

// adopt puts a new tab inside the guard. The caller holds mu.
func (f *Guard) adopt(id string, session *cdp.Session) {
	f.popups.byID[id] = &popup{sessionID: session.ID(), since: time.Now()}
	interceptor := intercept.New(session)
	f.popups.sessions[session.ID()] = interceptor
	interceptor.Send(intercept.Rule{Name: ruleName, Decide: f.decide})
	interceptor.AllowSockets(f.lists.socketPatterns())
	session.Send("Page.enable", nil)
	cover(session)
}

// decideForBrowser sees the navigations of every tab, and has a say only in those of popups. One that was opened by a
// middle click names no opener and asks for its page at once, so that request is all that it can be known by.
func (f *Guard) decideForBrowser(request intercept.Request) intercept.Decision {
	f.mu.Lock()
	switch unknown := f.popups.unclaimed[request.FrameID]; {
	case unknown == nil:
	case f.popups.take(request.URL):
		f.adopt(request.FrameID, unknown.session)
	case unknown.caughtUp == nil:
		// The announcement comes by the tab's connection, which may be read later than this one.
		unknown.caughtUp = f.tab.Send("Target.getTargetInfo", nil)
		fallthrough
	case !answered(unknown.caughtUp):
		defer f.mu.Unlock()
		return intercept.Decision{After: unknown.caughtUp.Done()}
	}
	delete(f.popups.unclaimed, request.FrameID)
	ours := f.popups.byID[request.FrameID] != nil
	f.mu.Unlock()
	if !ours {
		return intercept.Decision{}
	}
	return f.decide(request)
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

func (f *Guard) observePopups(event cdp.Event) {
	f.mu.Lock()
	interceptor := f.popups.sessions[event.SessionID]
	switch params := event.Params; {
	case event.Method == "Target.detachedFromTarget":
		if id := params.Get("targetId").Str; f.popups.byID[id] != nil && f.popups.byID[id].sessionID == params.Get("sessionId").Str {
			delete(f.popups.byID, id)
		}
		delete(f.popups.unclaimed, params.Get("targetId").Str)
		delete(f.popups.sessions, params.Get("sessionId").Str)
	case interceptor == nil:
	case event.Method == "Target.attachedToTarget":
		child := f.popups.root.Child(params.Get("sessionId").Str)
		f.popups.sessions[child.ID()] = interceptor
		interceptor.Cover(child)
		cover(child)
		child.Send("Runtime.runIfWaitingForDebugger", nil)
	case event.Method == "Page.frameNavigated":
		// The blank page that it starts on may be announced after its first request.
		if opened := f.popups.byID[params.Get("frame.id").Str]; opened != nil && opened.asked != "" && params.Get("frame.url").Str != "about:blank" {
			opened.arrived = true
		}
	}
	f.mu.Unlock()
	if interceptor != nil {
		f.observePage(event)
	}
}

func answered(call *cdp.Pending) bool {
	select {
	case <-call.Done():
		return true
	default:
		return false
	}
}
