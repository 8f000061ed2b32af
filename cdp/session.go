package cdp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
)

// Params are a call's arguments.
type Params = map[string]any

// Session talks to one target: the browser, a tab, or a frame that has a process of its own.
// It is safe for concurrent use.
type Session struct {
	conn *conn
	id   string // empty for the target whose socket this is

	targetID  string // set for a tab
	mainFrame atomic.Pointer[string]
	inputs    *atomic.Int64 // nil unless they are counted
}

// ID tells this session's events from those of others on its connection.
func (s *Session) ID() string { return s.id }

// Child returns the session that a Target.attachedToTarget event announced.
func (s *Session) Child(id string) *Session { return &Session{conn: s.conn, id: id, inputs: s.inputs} }

// Send starts a call without waiting, so that several share one round trip. They run in the order sent.
func (s *Session) Send(method string, params any) *Pending {
	if s.inputs != nil && isInput(method, params) {
		s.inputs.Add(1)
	}
	return s.conn.send(s.id, method, params)
}

// Call sends a call and waits for its result.
func (s *Session) Call(ctx context.Context, method string, params any) (gjson.Result, error) {
	return s.Send(method, params).Wait(ctx)
}

// Do is Call for a method whose result is of no interest.
func (s *Session) Do(ctx context.Context, method string, params any) error {
	return WaitAll(ctx, s.Send(method, params))
}

// Listen passes on the events of every session on the connection. A call's result arrives after handle has
// seen all earlier events. handle runs on the reader: it may Send, but must never wait.
func (s *Session) Listen(handle func(Event)) (stop func()) { return s.conn.listen(handle) }

// Err says why the session can no longer be used, or is nil.
func (s *Session) Err() error {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	return s.conn.failure(s.id)
}

// ClearCrash lets calls through again after a crash, for the navigation that restarts the tab.
func (s *Session) ClearCrash() {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	if fault.Is(s.conn.ended[s.id], "tab_crashed") {
		delete(s.conn.ended, s.id)
	}
}

// Close lets go of the target, which undoes every override made through this session.
func (s *Session) Close() {
	if s.id == "" {
		s.conn.fail(disconnected())
		return
	}
	s.conn.send("", "Target.detachFromTarget", Params{"sessionId": s.id})
}

// Pending is a call that was sent.
type Pending struct {
	method    string
	sessionID string
	done      chan struct{}
	result    gjson.Result
	err       error
	relayed   func(gjson.Result, error) // see Relay
}

func (p *Pending) finish(result gjson.Result, err error) {
	if p.relayed != nil {
		p.relayed(result, err)
	} else if refused, ok := errors.AsType[*ProtocolError](err); ok {
		refused.Method = p.method
		err = cmp.Or(ShareRefusal(refused.Detail, refused.Message), err)
		if refused.Message == "Target crashed" {
			err = tabCrashed()
		}
	}
	p.result, p.err = result, err
	close(p.done)
}

// Done is closed once the call has its answer.
func (p *Pending) Done() <-chan struct{} { return p.done }

// Answered is false also for a call that was never sent, which is nil.
func (p *Pending) Answered() bool { return p != nil && isClosed(p.done) }

// Wait returns the call's result. At ctx's deadline the error is Silent's.
func (p *Pending) Wait(ctx context.Context) (gjson.Result, error) {
	select {
	case <-p.done:
		return p.result, p.err
	case <-ctx.Done():
		return gjson.Result{}, Silent(ctx)
	}
}

// WaitAll waits for calls that were sent together, and returns the first failure.
func WaitAll(ctx context.Context, calls ...*Pending) error {
	for _, call := range calls {
		if _, err := call.Wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Silent is the error for a tab that had not answered when ctx ended.
func Silent(ctx context.Context) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	return fault.New("no_answer",
		"the tab does not answer: a dialog that opened between commands is the likely cause, else a busy script").
		WithHint("tabwire dialog dismiss    # frees it from a dialog; tabwire goto URL replaces a page that stays stuck")
}

// ProtocolError is the browser's own error for a call.
type ProtocolError struct {
	Method  string
	Message string
	Detail  string
}

func (e *ProtocolError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the browser refused %s: %s %s", e.Method, e.Message, e.Detail))
}

// Refused reports whether the browser refused a call, with one of the phrases if any are given.
func Refused(err error, phrases ...string) bool {
	refused, ok := errors.AsType[*ProtocolError](err)
	if !ok {
		return false
	}
	for _, phrase := range phrases {
		if strings.Contains(refused.Message, phrase) {
			return true
		}
	}
	return len(phrases) == 0
}

// DocumentGone reports whether a call failed because its document was replaced or its frame removed.
func DocumentGone(err error) bool {
	return Refused(err, "Cannot find context", "Cannot find default execution context", "context was destroyed",
		"navigated or closed", "No frame for given id", "Could not find object", "Promise was collected",
		"Not attached to an active page", "Session with given id not found", "does not belong to the document")
}
