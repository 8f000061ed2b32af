// Package share offers some tabs of a browser to other processes, over one connection to it and so for one approval.
//
// Each client's socket is a session of its own in the browser, which undoes all that was set through it when the socket
// ends. A call passes only by its row in methods.go, and an event only by events.go.
package share

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

// Options say what is shared.
type Options struct {
	// Tabs are the person's, by id. All shares every tab, also those that open later.
	Tabs []string
	All  bool
	// OwnTabs and OwnContexts are those that tabwire made through an earlier share.
	OwnTabs, OwnContexts []string
	// Headless says that no person is at the browser.
	Headless bool
	// ReadOnly refuses input, navigation, and any script but those in Reading.
	ReadOnly bool
	Reading  Scripts
	// Report is told of what is served, in order. It may be slow.
	Report func(Activity)
}

// Activity is a command that is served, or a call of it that was refused.
type Activity struct {
	Time    time.Time `json:"time"`
	Verb    string    `json:"verb"`
	Tab     string    `json:"tab,omitempty"`
	Origin  string    `json:"origin,omitempty"`
	Refused string    `json:"refused,omitempty"`
}

// Share is the state of one share. Only the goroutine that runs tasks touches it, so the browser's messages keep
// their order and nothing needs a lock.
type Share struct {
	Options
	root    *cdp.Session
	tasks   *queue[func()]
	reports *queue[Activity]

	sessions map[string]*session // by the browser's id for them
	commands map[string]*command // by their header
	targets
	cookies cookieScope
}

// New prepares to share over the browser's own session, and learns its targets.
func New(ctx context.Context, root *cdp.Session, options Options) (*Share, error) {
	s := &Share{
		Options: options, root: root, tasks: newQueue[func()](), reports: newQueue[Activity](),
		sessions: map[string]*session{}, commands: map[string]*command{}, targets: newTargets(), cookies: newCookieScope(),
	}
	for _, id := range options.OwnContexts {
		s.ownContexts[id] = true
	}
	root.Listen(func(event cdp.Event) { s.tasks.push(func() { s.onEvent(event) }) })
	if err := root.Do(ctx, "Target.setDiscoverTargets", cdp.Params{"discover": true}); err != nil {
		return nil, err
	}
	var err error
	s.defaultContext, err = findDefaultContext(ctx, root)
	return s, err
}

// Serve answers commands until ctx ends, which is no error, or the browser goes.
func (s *Share) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: s.routes(), ConnContext: withConnection, ReadHeaderTimeout: time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(countingListener{listener, s}) }()
	go s.tasks.drain(func(task func()) { task() })
	go s.reports.drain(s.Report)
	defer s.flushReports()
	defer s.tasks.close()
	defer s.await(s.dropClients)
	defer server.Close() //nolint:errcheck // Only the listener's error, which is closed either way.

	ended := s.root.Ended()
	select {
	case <-ctx.Done():
		return nil
	case err := <-failed:
		return fault.New("failed", "the socket takes no more connections: %w", err).WithHint("run tabwire share again")
	case <-ended.Done():
		_, cause := ended.Wait(context.WithoutCancel(ctx))
		return fault.New("disconnected", "sharing has ended: %v", cause).
			WithHint("run tabwire share again once the browser is back")
	}
}

// flushReports gives up on an output that nobody reads.
func (s *Share) flushReports() {
	s.reports.close()
	select {
	case <-s.reports.empty:
	case <-time.After(time.Second):
	}
}

// await runs a task and waits for it.
func (s *Share) await(task func()) {
	done := make(chan struct{})
	if s.tasks.push(func() { task(); close(done) }) {
		<-done
	}
}

// send makes a call in the browser, and runs answered as a task.
func (s *Share) send(to *cdp.Session, method string, params json.RawMessage, answered func(gjson.Result, error)) {
	if len(params) == 0 {
		params = json.RawMessage("{}")
	}
	to.Relay(method, params, func(result gjson.Result, err error) { s.tasks.push(func() { answered(result, err) }) })
}

// ask is send for an HTTP handler, which waits until answered has run.
func (s *Share) ask(method string, params cdp.Params, answered func(gjson.Result)) error {
	done := make(chan error, 1)
	s.root.Relay(method, encode(params), func(result gjson.Result, err error) {
		if !s.tasks.push(func() {
			if err == nil {
				answered(result)
			}
			done <- err
		}) {
			done <- errors.New("sharing has ended")
		}
	})
	return <-done
}

// encode is for values that were decoded from JSON, or are made of its types.
func encode(value any) json.RawMessage {
	text, _ := json.Marshal(value)
	return text
}
