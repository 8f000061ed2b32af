// Package monitor listens to the tabs of a run, and hands out their messages and requests step by step.
package monitor

import (
	"context"
	"sync"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/console"
	"tabwire/cdp/tab"
)

// One step keeps this many of each kind. Exceptions and failures are counted apart, so that no flood hides one.
const (
	maxErrors = 20
	maxOthers = 100
)

// A page that is stuck does not get longer than this to describe the objects that it logged.
const describeWithin = 300 * time.Millisecond

// Activity is what the pages did in some span of time.
type Activity struct {
	Exceptions []console.Message
	Failed     []Request
	// These are kept only by a monitor with Details.
	Console  []console.Message
	Requests []Request
}

// Monitor is for one run at a time. Its zero value is ready.
type Monitor struct {
	// Details keeps all console messages and requests, besides exceptions and failures.
	Details bool
	// Meant, if set, picks the failed requests that are no errors. It is called on the connection's reader.
	Meant func(Request) bool

	stops map[*tab.Tab][]func()

	mu       sync.Mutex // guards the fields below
	activity Activity
	pending  map[string]*Request // by request id
	// enabled has each session's Runtime.enable. What comes before its answer was logged earlier.
	enabled map[*cdp.Session]*cdp.Pending
}

// Watch adds a tab, with its frames and workers. What it logged before counts only if it is new, as a pop-up is.
func (m *Monitor) Watch(ctx context.Context, open *tab.Tab, isNew bool) error {
	if m.stops[open] != nil {
		return nil
	}
	if m.stops == nil {
		m.stops, m.pending, m.enabled = map[*tab.Tab][]func(){}, map[string]*Request{}, map[*cdp.Session]*cdp.Pending{}
	}
	stopListening := open.Listen(func(event cdp.Event) {
		if session := open.SessionOf(event); session != nil {
			m.observe(event, open, session, isNew)
		}
	})
	stopFollowing, err := open.Follow(ctx, func(session *cdp.Session) *cdp.Pending {
		if open.WatchNetwork(session); m.Details {
			open.Once(session, "Log.enable", nil)
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		m.enabled[session] = open.Once(session, "Runtime.enable", nil)
		return m.enabled[session]
	})
	if err != nil {
		stopListening()
		return err
	}
	m.stops[open] = []func(){stopListening, stopFollowing}
	return nil
}

// Close stops listening.
func (m *Monitor) Close() {
	for _, stops := range m.stops {
		for _, stop := range stops {
			stop()
		}
	}
}

// Take returns what has happened since it was last called.
func (m *Monitor) Take() Activity {
	m.mu.Lock()
	taken := m.activity
	m.activity = Activity{}
	m.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), describeWithin)
	defer cancel()
	for i := range taken.Console {
		taken.Console[i].Complete(ctx)
	}
	console.Mask(taken.Exceptions, taken.Console)
	console.MapSources(context.Background(), taken.Exceptions, taken.Console)
	return taken
}

func (m *Monitor) observe(event cdp.Event, open *tab.Tab, session *cdp.Session, isNew bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	message, logged := console.MessageOf(event, open)
	switch {
	case !logged:
		m.observeRequest(event, open.ID)
	case !isNew && !m.enabled[session].Answered():
	case message.Kind == "exception":
		m.activity.Exceptions = add(m.activity.Exceptions, message, maxErrors)
	case m.Details && message.Kind != "network" && message.Level != "debug":
		m.activity.Console = add(m.activity.Console, message, maxOthers)
	}
}

func add[T any](list []T, item T, limit int) []T {
	if len(list) >= limit {
		return list
	}
	return append(list, item)
}
