// Package cdp is the wire to a Chromium-family browser: endpoints, targets, calls and events.
package cdp

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
)

// MaxMessageBytes bounds one message from the browser. Chrome's own buffer ends at the same size.
const MaxMessageBytes = 256 << 20

// Event is a notification from the browser.
type Event struct {
	SessionID string
	Method    string
	Params    gjson.Result
}

// Tracer sees every message that is sent or received.
type Tracer func(sent bool, message []byte)

type listener struct{ handle func(Event) }

// conn is one websocket, shared by the sessions that run over it.
type conn struct {
	socket *websocket.Conn
	trace  Tracer
	// explainEnd words the error of the read that found the socket closed.
	explainEnd func(cause error, withItsTab bool) error

	mu        sync.Mutex // guards the fields below
	lastID    int64
	pending   map[int64]*Pending
	listeners []*listener
	ended     map[string]error // why a session can no longer be used, by its id
	broken    error
	lastWrite chan struct{} // closed when the latest message has been written
}

func newConn(socket *websocket.Conn, trace Tracer, explainEnd func(error, bool) error) *conn {
	socket.SetReadLimit(MaxMessageBytes)
	c := &conn{socket: socket, trace: trace, explainEnd: explainEnd, pending: map[int64]*Pending{}, ended: map[string]error{}}
	go c.readAll()
	return c
}

type request struct {
	ID        int64  `json:"id"`
	SessionID string `json:"sessionId,omitempty"`
	Method    string `json:"method"`
	Params    any    `json:"params,omitempty"`
}

func (c *conn) send(sessionID, method string, params any) *Pending {
	return c.start(&Pending{method: method, sessionID: sessionID, done: make(chan struct{})}, params)
}

func (c *conn) start(call *Pending, params any) *Pending {
	sessionID, method := call.sessionID, call.method
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	err := c.failure(sessionID)
	if err == nil {
		c.pending[id] = call
	}
	c.mu.Unlock()
	if err != nil {
		call.finish(gjson.Result{}, err)
		return call
	}

	var message bytes.Buffer
	encoder := json.NewEncoder(&message)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(request{id, sessionID, method, params}); err != nil {
		c.answer(id, gjson.Result{}, err)
		return call
	}
	if c.trace != nil {
		c.trace(true, message.Bytes())
	}
	c.write(message.Bytes())
	return call
}

// failure says why a session is unusable. The caller holds mu.
func (c *conn) failure(sessionID string) error {
	if err := c.ended[sessionID]; err != nil {
		return err
	}
	return c.broken
}

func (c *conn) readAll() {
	for {
		_, message, err := c.socket.Read(context.Background())
		if err != nil {
			c.readFailed(err)
			return
		}
		if c.trace != nil {
			c.trace(false, message)
		}
		if !c.deliver(string(message)) {
			c.fail(fault.New("bad_endpoint", "the socket sent something that is not the DevTools protocol").
				WithHint("check that --cdp names a Chromium-family browser's debugging port"))
			return
		}
	}
}

func (c *conn) readFailed(cause error) {
	c.mu.Lock()
	closedHere, withItsTab := c.broken != nil, fault.Is(c.ended[""], "tab_closed")
	c.mu.Unlock()
	if !closedHere {
		c.fail(c.explainEnd(cause, withItsTab))
	}
}

// deliver hands one message to its caller or to the listeners, and reports whether it made sense.
func (c *conn) deliver(message string) bool {
	// Parsing alone would take a message that was cut short for a whole one.
	if !gjson.Valid(message) {
		return false
	}
	var id, result, refused gjson.Result
	var event Event
	gjson.Parse(message).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "id":
			id = value
		case "result":
			result = value
		case "error":
			refused = value
		case "method":
			event.Method = value.Str
		case "params":
			event.Params = value
		case "sessionId":
			event.SessionID = value.Str
		}
		return true
	})
	switch {
	case refused.Exists():
		c.answer(id.Int(), result, &ProtocolError{Message: refused.Get("message").Str, Detail: refused.Get("data").Str})
	case id.Exists() && result.IsObject():
		c.answer(id.Int(), result, nil)
	case event.Method != "":
		c.announce(event)
	default:
		return false
	}
	return true
}

func (c *conn) answer(id int64, result gjson.Result, err error) {
	c.mu.Lock()
	call := c.pending[id]
	delete(c.pending, id)
	c.mu.Unlock()
	if call != nil {
		call.finish(result, err)
	}
}

func (c *conn) announce(event Event) {
	switch event.Method {
	case "Target.detachedFromTarget":
		c.end(event.Params.Get("sessionId").Str, tabClosed())
	case "Inspector.detached":
		c.end(event.SessionID, tabClosed())
	case "Inspector.targetCrashed":
		c.end(event.SessionID, tabCrashed())
	}
	c.mu.Lock()
	listeners := c.listeners
	c.mu.Unlock()
	for _, each := range listeners {
		each.handle(event)
	}
}

func (c *conn) listen(handle func(Event)) (stop func()) {
	added := &listener{handle}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listeners = append(slices.Clip(c.listeners), added)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.listeners = slices.DeleteFunc(slices.Clone(c.listeners), func(each *listener) bool { return each == added })
	}
}

// end fails a session's calls, which the browser would otherwise leave unanswered.
func (c *conn) end(sessionID string, why error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ended[sessionID] = why
	for id, call := range c.pending {
		if call.sessionID == sessionID {
			delete(c.pending, id)
			call.finish(gjson.Result{}, why)
		}
	}
}

func (c *conn) fail(why error) {
	c.mu.Lock()
	if c.broken == nil {
		c.broken = why
	}
	for id, call := range c.pending {
		delete(c.pending, id)
		call.finish(gjson.Result{}, c.broken)
	}
	c.mu.Unlock()
	_ = c.socket.CloseNow()
}

func disconnected() error {
	return fault.New("disconnected", "the connection ended: the tab was closed or the browser has gone").
		WithHint("tabwire goto URL    # starts again in a new tab")
}

func tabClosed() error {
	return fault.New("tab_closed", "the tab was closed").WithHint("tabwire goto URL    # opens a new one")
}

func tabCrashed() error {
	return fault.New("tab_crashed", "the tab has crashed, or the browser discarded it to save memory").WithHint("tabwire goto URL    # loads a page afresh")
}
