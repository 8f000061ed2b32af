package tab

import (
	"context"
	"slices"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/internal/waits"
)

// Prepare switches something on in one session, and returns the last call that it sent. It must never wait.
type Prepare func(*cdp.Session) *cdp.Pending

// Follow prepares the tab's own session and those of its cross-site frames and workers, at any depth. Until stop is
// called, each new one is prepared before it runs.
func (t *Tab) Follow(ctx context.Context, prepare Prepare) (stop func(), err error) {
	if err := t.holdNewChildren(ctx); err != nil {
		return nil, err
	}
	t.mu.Lock()
	t.followers = append(slices.Clip(t.followers), &prepare)
	t.mu.Unlock()
	stop = func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.followers = slices.DeleteFunc(slices.Clone(t.followers), func(each *Prepare) bool { return each == &prepare })
	}
	own := prepare(t.Session)
	var children []*cdp.Pending
	for _, session := range t.FrameSessions() {
		children = append(children, prepare(session))
	}
	if _, err := own.Wait(ctx); err != nil {
		stop()
		return nil, err
	}
	awaitChildren(ctx, children)
	return stop, nil
}

// holdNewChildren attaches to every frame and worker, level by level, and has new ones wait to be let go.
func (t *Tab) holdNewChildren(ctx context.Context) error {
	t.mu.Lock()
	holding := t.holding
	t.holding = true
	t.mu.Unlock()
	if holding {
		return nil
	}
	if _, err := t.hold(t.Session).Wait(ctx); err != nil {
		return err
	}
	seen := map[*cdp.Session]bool{}
	for {
		var level []*cdp.Pending
		for _, session := range t.FrameSessions() {
			if !seen[session] {
				seen[session], level = true, append(level, t.hold(session))
			}
		}
		if len(level) == 0 {
			return nil
		}
		awaitChildren(ctx, level)
	}
}

func (t *Tab) hold(session *cdp.Session) *cdp.Pending {
	const method = "Target.setAutoAttach"
	call := session.Send(method, cdp.Params{
		"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": []cdp.Params{{"type": "iframe"}, {"type": "worker"}},
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	t.started[onceKey{session.ID(), method}] = call
	return call
}

// setUp prepares a frame or worker that was held at its start, and lets it go.
func (t *Tab) setUp(session *cdp.Session) {
	t.mu.Lock()
	followers, holding := t.followers, t.holding
	t.mu.Unlock()
	if !holding {
		return
	}
	t.hold(session)
	for _, prepare := range followers {
		(*prepare)(session)
	}
	session.Send("Runtime.runIfWaitingForDebugger", nil)
}

// awaitChildren ignores failures: a frame may go at any time, and a worker lacks most domains.
func awaitChildren(ctx context.Context, calls []*cdp.Pending) {
	ctx, cancel := context.WithTimeout(ctx, waits.FrameAnswer)
	defer cancel()
	for _, call := range calls {
		_, _ = call.Wait(ctx)
	}
}

// Interceptor returns the one interceptor of this connection to the tab.
func (t *Tab) Interceptor() *intercept.Interceptor {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.interceptor == nil {
		t.interceptor = intercept.New(t.Session)
	}
	return t.interceptor
}

// Intercept applies a rule to the requests of the tab, its frames and its workers, until the connection ends or
// the Interceptor removes it.
func (t *Tab) Intercept(ctx context.Context, rule intercept.Rule) error {
	interceptor := t.Interceptor()
	if err := interceptor.Set(ctx, rule); err != nil {
		return err
	}
	if t.covered.Swap(true) {
		return nil
	}
	_, err := t.Follow(ctx, func(session *cdp.Session) *cdp.Pending {
		// What a service worker answers or asks for would pass the rules by.
		t.WatchNetwork(session)
		session.Send("Network.setBypassServiceWorker", cdp.Params{"bypass": true})
		return interceptor.Cover(session)
	})
	return err
}

// WatchNetwork switches a session's Network events on.
func (t *Tab) WatchNetwork(session *cdp.Session) *cdp.Pending {
	return t.Once(session, "Network.enable", cdp.Params{"maxPostDataSize": 1024})
}
