// Package tab drives one tab: navigation, input, dialogs, network and capture. It knows nothing of refs.
package tab

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/inflight"
	"tabwire/cdp/intercept"
	"tabwire/internal/fault"
)

// Tab is a connection to one tab. Its ID also stands for its top frame in the calls of this package.
type Tab struct {
	*cdp.Session
	ID      string
	Browser *cdp.Browser
	// Store and Headless are set before the tab is used.
	Store inflight.Store
	// Headless says that the browser is known to have no screen, which spares an action the calls that guard one.
	Headless bool
	// HasTouch says that a touch screen is emulated, so that clicks and drags are made by a finger.
	HasTouch bool
	// Requests follows its navigations and requests, once a watch has switched their events on.
	Requests *inflight.Tracker

	changed chan struct{} // signalled after each event
	second  second

	mu       sync.Mutex              // guards the fields below
	frames   map[string]*cdp.Session // frames in other processes, by frame id
	worlds   map[string]int64        // the page's own execution context, by frame id
	contexts map[contextKey]executionContext
	started  map[onceKey]*cdp.Pending
	dialog   *openDialog
	watch    *Watch
	prepared *cdp.Pending // see PrepareToNavigate

	restriction func(url string) error
	tabFilter   NewTabFilter

	followers   []*Prepare
	holding     bool // whether new frames and workers wait to be set up
	interceptor *intercept.Interceptor
	covered     atomic.Bool // whether the interceptor follows frames
}

type contextKey struct {
	sessionID string
	id        int64
}

type executionContext struct{ name, uniqueID string }

type onceKey struct{ sessionID, method string }

// Attach connects to a tab.
func Attach(ctx context.Context, browser *cdp.Browser, id string) (*Tab, error) {
	session, err := browser.Attach(ctx, id)
	if err != nil {
		return nil, err
	}
	t := &Tab{
		Session: session, ID: id, Browser: browser, Store: inflight.NoStore{}, changed: make(chan struct{}, 1),
		frames: map[string]*cdp.Session{}, worlds: map[string]int64{}, contexts: map[contextKey]executionContext{}, started: map[onceKey]*cdp.Pending{},
	}
	t.Requests = inflight.New(t.MainFrame)
	session.CountInputs(&t.Requests.Inputs)
	session.Listen(t.observe)
	return t, nil
}

// NoticeEarlierCrash makes calls fail soon on a tab that had crashed before this connection, where they would
// hang. The browser says the same of a tab that is still starting, so it is asked only after a moment.
func (t *Tab) NoticeEarlierCrash() {
	const moment = 400 * time.Millisecond
	time.AfterFunc(moment, func() { t.Once(t.Session, "Inspector.enable", nil) })
}

// Once sends a call that switches something on, unless this connection has sent it to that session before. One that
// the tab's crash cut short is sent again.
func (t *Tab) Once(session *cdp.Session, method string, params any) *cdp.Pending {
	key := onceKey{session.ID(), method}
	t.mu.Lock()
	call := t.started[key]
	t.mu.Unlock()
	if call == nil || (call.Answered() && fault.Is(cdp.WaitAll(context.Background(), call), "tab_crashed")) {
		call = session.Send(method, params)
		t.mu.Lock()
		t.started[key] = call
		t.mu.Unlock()
	}
	return call
}

// Wake makes a hidden tab behave as if it were in front, without taking focus: unwoken, it drops input and
// draws nothing. The page sees a visibility change, so plain reads do without it.
func (t *Tab) Wake() *cdp.Pending {
	return t.Once(t.Session, "Emulation.setFocusEmulationEnabled", cdp.Params{"enabled": true})
}

// Info returns the tab's URL and title. The browser answers this itself, even for a stuck page.
func (t *Tab) Info(ctx context.Context) (cdp.Target, error) {
	info, err := t.Call(ctx, "Target.getTargetInfo", nil)
	return cdp.TargetFrom(info.Get("targetInfo")), err
}

// targets lists all that the browser has, by id, with the openers that its list of tabs lacks.
func (t *Tab) targets(ctx context.Context) (map[string]cdp.Target, error) {
	listing, err := t.Call(ctx, "Target.getTargets", nil)
	targets := map[string]cdp.Target{}
	for _, info := range listing.Get("targetInfos").Array() {
		targets[info.Get("targetId").Str] = cdp.TargetFrom(info)
	}
	return targets, err
}

// Raise brings the tab and its window to the front.
func (t *Tab) Raise(ctx context.Context) error {
	return t.Do(ctx, "Target.activateTarget", cdp.Params{"targetId": t.ID})
}

// FrameSession returns the session that reaches a frame: its own if it runs in another process, else its parent's.
func (t *Tab) FrameSession(ctx context.Context, parent *cdp.Session, frameID string) (*cdp.Session, error) {
	attach := cdp.Params{
		"autoAttach": true, "waitForDebuggerOnStart": false, "flatten": true, "filter": []cdp.Params{{"type": "iframe"}},
	}
	if _, err := t.Once(parent, "Target.setAutoAttach", attach).Wait(ctx); err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if own := t.frames[frameID]; own != nil {
		return own, nil
	}
	return parent, nil
}

// HasCrossSiteFrames reports whether any frame runs in another process than the top one.
func (t *Tab) HasCrossSiteFrames(ctx context.Context) (bool, error) {
	_, err := t.FrameSession(ctx, t.Session, "")
	return len(t.FrameSessions()) > 0, err
}

// PageContext returns the execution context in which a frame's own scripts run.
func (t *Tab) PageContext(ctx context.Context, session *cdp.Session, frameID string) (int64, error) {
	_, err := t.Once(session, "Runtime.enable", nil).Wait(ctx)
	t.mu.Lock()
	defer t.mu.Unlock()
	if frameID == t.ID {
		frameID = t.MainFrame()
	}
	if err == nil && t.worlds[frameID] == 0 {
		err = fault.New("no_script", "the frame runs no script").WithHint("tabwire list --frames")
	}
	return t.worlds[frameID], err
}

// UniqueContextID is the name under which any connection reaches an execution context. It is known once the Runtime
// domain is enabled, and is "" if the id has since gone to a world of another name.
func (t *Tab) UniqueContextID(session *cdp.Session, id int64, world string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if known := t.contexts[contextKey{session.ID(), id}]; known.name == world {
		return known.uniqueID
	}
	return ""
}

// Owns reports whether an event comes from this tab or one of its attached frames.
func (t *Tab) Owns(event cdp.Event) bool { return t.SessionOf(event) != nil }

// SessionOf returns the session of this tab that an event came from, or nil.
func (t *Tab) SessionOf(event cdp.Event) *cdp.Session {
	if event.SessionID == t.Session.ID() {
		return t.Session
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, session := range t.frames {
		if session.ID() == event.SessionID {
			return session
		}
	}
	return nil
}

// FrameSessions lists the sessions of the frames, and under Follow the workers, attached so far.
func (t *Tab) FrameSessions() []*cdp.Session {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Collect(maps.Values(t.frames))
}

func (t *Tab) observe(event cdp.Event) {
	session := t.SessionOf(event)
	if session == nil {
		return
	}
	var child *cdp.Session
	t.mu.Lock()
	switch event.Method {
	case "Target.attachedToTarget":
		child = t.Child(event.Params.Get("sessionId").Str)
		t.frames[event.Params.Get("targetInfo.targetId").Str] = child
	case "Target.detachedFromTarget":
		gone := event.Params.Get("sessionId").Str
		maps.DeleteFunc(t.frames, func(_ string, frame *cdp.Session) bool { return frame.ID() == gone })
	case "Runtime.executionContextsCleared":
		maps.DeleteFunc(t.contexts, func(key contextKey, _ executionContext) bool { return key.sessionID == event.SessionID })
	case "Runtime.executionContextCreated":
		world := event.Params.Get("context")
		t.contexts[contextKey{event.SessionID, world.Get("id").Int()}] = executionContext{strings.Clone(world.Get("name").Str), strings.Clone(world.Get("uniqueId").Str)}
		if world.Get("auxData.isDefault").Bool() {
			t.worlds[world.Get("auxData.frameId").Str] = world.Get("id").Int()
		}
	case "Page.frameNavigated":
		if frame := event.Params.Get("frame"); session == t.Session && !frame.Get("parentId").Exists() {
			t.SetMainFrame(frame.Get("id").Str)
		}
	case "Page.javascriptDialogOpening":
		t.dialog = &openDialog{session, Dialog{Type: event.Params.Get("type").Str, Message: event.Params.Get("message").Str},
			event.Params.Get("defaultPrompt").Str}
	case "Page.javascriptDialogClosed":
		t.dialog = nil
	}
	watch := t.watch
	t.mu.Unlock()
	if child != nil {
		t.setUp(child)
	}
	if watch != nil {
		watch.observe(event)
	} else {
		t.Requests.Observe(event)
	}
	notify(t.changed)
}
