package cdp

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
)

// Relay sends a call on behalf of another client. answered gets the browser's own result or ProtocolError, in its place
// among the events. It must neither wait nor use the connection.
func (s *Session) Relay(method string, params json.RawMessage, answered func(gjson.Result, error)) {
	s.conn.start(&Pending{method: method, sessionID: s.id, done: make(chan struct{}), relayed: answered}, params)
}

// Forget drops what the connection knows of a session that has ended or crashed, as one that lasts for days must.
func (s *Session) Forget() {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	delete(s.conn.ended, s.id)
}

// Ended is a call that is never sent, and so fails when the session ends, with the reason.
func (s *Session) Ended() *Pending {
	call := &Pending{sessionID: s.id, done: make(chan struct{})}
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	if err := s.conn.failure(s.id); err != nil {
		call.finish(gjson.Result{}, err)
		return call
	}
	s.conn.lastID++
	s.conn.pending[s.conn.lastID] = call
	return call
}

// The Detail of a ProtocolError that comes from tabwire share, and not from the browser.
const (
	NotShared     = "not_shared"
	ShareReadOnly = "share_read_only"
)

// ShareRefusal is the error for such a Detail, or nil for any other. It is no ProtocolError, which callers may pass over.
func ShareRefusal(detail, message string) error {
	switch detail {
	case NotShared:
		return fault.New("not_shared", "%s", message).WithHint("tabwire list    # shows what is shared; the person who runs tabwire share decides that")
	case ShareReadOnly:
		return fault.New("share_read_only", "%s", message).WithHint("ask the person to run tabwire share without --read-only")
	}
	return nil
}

// MethodScript is the source by which an Object's methods are called.
func MethodScript() string { return methodScript }
