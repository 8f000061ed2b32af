package fence

import (
	"context"
	"slices"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
)

const (
	// A page announces a new tab just before the browser makes it, or its popup blocker declines to.
	popupAppearsWithin = time.Second
	// A new tab's redirects can be stopped only while the command lasts, so it waits for them this long.
	popupArrivesWithin = 5 * time.Second
	popupPoll          = 5 * time.Millisecond
)

// popups is what a fence knows of new tabs. Only the browser's own session can hold one before its first request,
// and it then holds the person's too: those are let go at once.
type popups struct {
	root      *cdp.Session
	byID      map[string]*popup                 // those that the tab opened, at any remove
	sessions  map[string]*intercept.Interceptor // theirs and their frames', by session id
	unclaimed map[string]*cdp.Session           // new tabs with no opener that have asked for no page yet
	announced []announcement
}

type popup struct {
	sessionID string
	since     time.Time
	loading   bool // it has asked for a page
	arrived   bool // it has had one
}

type announcement struct {
	url   string
	since time.Time
}

func newPopups() popups {
	return popups{byID: map[string]*popup{}, sessions: map[string]*intercept.Interceptor{}, unclaimed: map[string]*cdp.Session{}}
}

func holding(types ...string) cdp.Params {
	var filter []cdp.Params
	for _, kind := range types {
		filter = append(filter, cdp.Params{"type": kind})
	}
	return cdp.Params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": filter}
}

func (f *Fence) watchPopups(ctx context.Context) error {
	root, err := f.tab.Browser.Session(ctx)
	if err != nil {
		return err
	}
	f.mu.Lock()
	f.popups.root = root
	f.mu.Unlock()
	f.tab.Once(f.tab.Session, "Page.enable", nil)
	f.tab.Listen(func(event cdp.Event) {
		if f.tab.Owns(event) {
			f.noteAnnouncement(event)
		}
	})
	root.Listen(f.observePopups)
	if err := f.tab.Browser.HoldNewTabs(ctx, f.admit); err != nil {
		return err
	}
	return f.all.interceptorOf(root).Set(ctx, intercept.Rule{Name: f.tab.ID, Type: intercept.Document, Decide: f.decideForBrowser})
}

func (f *Fence) noteAnnouncement(event cdp.Event) {
	inNewTab := event.Method == "Page.frameRequestedNavigation" && strings.HasPrefix(event.Params.Get("disposition").Str, "new")
	if event.Method == "Page.windowOpen" || inNewTab {
		url, _, _ := strings.Cut(event.Params.Get("url").Str, "#")
		f.mu.Lock()
		defer f.mu.Unlock()
		f.popups.forgetStale()
		f.popups.announced = append(f.popups.announced, announcement{url, time.Now()})
	}
}

func (p *popups) forgetStale() {
	p.announced = slices.DeleteFunc(p.announced, func(each announcement) bool { return time.Since(each.since) > popupAppearsWithin })
}

// admit looks at a new tab before it runs.
func (f *Fence) admit(target cdp.Target, session *cdp.Session) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case len(f.lists) == 0:
	case target.OpenerID == "":
		f.popups.unclaimed[target.ID] = session
	case target.OpenerID == f.tab.ID || f.popups.byID[target.OpenerID] != nil:
		f.adopt(target.ID, session)
		f.popups.take("about:blank")
	}
}

// adopt puts a new tab inside the fence. The caller holds mu.
func (f *Fence) adopt(id string, session *cdp.Session) {
	f.popups.byID[id] = &popup{sessionID: session.ID(), since: time.Now()}
	f.popups.sessions[session.ID()] = intercept.Held(session, intercept.Rule{Name: ruleName, Decide: f.decide})
	session.Send("Page.enable", nil)
	cover(session)
}

// decideForBrowser sees the navigations of every tab, and has a say only in those of popups. One that was opened by a
// middle click names no opener and asks for its page at once, so that request is all that it can be known by.
func (f *Fence) decideForBrowser(request intercept.Request) intercept.Verdict {
	f.mu.Lock()
	if session := f.popups.unclaimed[request.FrameID]; session != nil && f.popups.take(request.URL) {
		f.adopt(request.FrameID, session)
	}
	delete(f.popups.unclaimed, request.FrameID)
	ours := f.popups.byID[request.FrameID] != nil
	f.mu.Unlock()
	if !ours {
		return intercept.Verdict{}
	}
	return f.decide(request)
}

// take uses up the announcements of an address, and reports whether there was one.
func (p *popups) take(url string) bool {
	before := len(p.announced)
	p.announced = slices.DeleteFunc(p.announced, func(each announcement) bool { return each.url == url })
	return len(p.announced) < before
}

// cover has a session hold its frames and workers, and pass its service worker by.
func cover(session *cdp.Session) {
	session.Send("Network.enable", nil)
	session.Send("Network.setBypassServiceWorker", cdp.Params{"bypass": true})
	session.Send("Target.setAutoAttach", holding("iframe", "worker"))
}

func (f *Fence) observePopups(event cdp.Event) {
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
		if opened := f.popups.byID[params.Get("frame.id").Str]; opened != nil && opened.loading {
			opened.arrived = true
		}
	}
	f.mu.Unlock()
	if interceptor != nil {
		f.noteAnnouncement(event)
	}
}

func (f *Fence) awaitPopups(ctx context.Context) {
	for f.popupsPending() {
		select {
		case <-time.After(popupPoll):
		case <-ctx.Done():
			return
		}
	}
}

func (f *Fence) popupsPending() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, opened := range f.popups.byID {
		if opened.loading && !opened.arrived && time.Since(opened.since) < popupArrivesWithin {
			return true
		}
	}
	f.popups.forgetStale()
	return len(f.popups.announced) > 0
}
