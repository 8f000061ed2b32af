package tab

import (
	"context"
	"sync"

	"tabwire/cdp"
)

// second is a further connection to the same tab.
type second struct {
	mu  sync.Mutex
	tab *Tab
}

// Replay switches domains on in the tab and its frames, and passes on the events in which the browser tells what it has
// kept. A session is told that only when it switches them on, so this uses a second connection, which it returns. They
// stay on until done is called. The connection lasts as long as the first, as closing it would end the tab's emulation.
func (t *Tab) Replay(ctx context.Context, domains []string, handle func(*Tab, cdp.Event)) (_ *Tab, done func(), err error) {
	t.second.mu.Lock()
	if t.second.tab == nil || t.second.tab.Err() != nil {
		t.second.close()
		if t.second.tab, err = Attach(ctx, t.Browser, t.ID); err != nil {
			t.second.mu.Unlock()
			return nil, nil, err
		}
	}
	other := t.second.tab
	sendAll := func(session *cdp.Session, method string) (last *cdp.Pending) {
		for _, domain := range domains {
			last = session.Send(domain+method, nil)
		}
		return last
	}
	done = func() {
		for _, session := range append(other.FrameSessions(), other.Session) {
			sendAll(session, ".disable")
		}
		t.second.mu.Unlock()
	}
	defer other.Listen(func(event cdp.Event) {
		if other.Owns(event) {
			handle(other, event)
		}
	})()
	stop, err := other.Follow(ctx, func(session *cdp.Session) *cdp.Pending { return sendAll(session, ".enable") })
	if err != nil {
		done()
		return nil, nil, err
	}
	stop()
	return other, done, nil
}

func (s *second) close() {
	if s.tab != nil {
		s.tab.Close()
	}
}

// Close lets go of the tab, which undoes every override.
func (t *Tab) Close() {
	t.Session.Close()
	t.second.mu.Lock()
	defer t.second.mu.Unlock()
	t.second.close()
}
