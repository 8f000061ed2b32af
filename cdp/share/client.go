package share

import (
	"context"
	"strings"
	"sync/atomic"

	"github.com/coder/websocket"

	"tabwire/cdp"
)

// A client that is this far behind has stopped reading, and is cut off.
const maxBacklogBytes = 2 * cdp.MaxMessageBytes

// client is one websocket.
type client struct {
	connection *connection
	root       *session // the session whose socket it is
	outbox     *queue[[]byte]
	backlog    atomic.Int64
}

// session is one of the browser's, and belongs to one client.
type session struct {
	upstream *cdp.Session
	client   *client
	parent   *session // nil for the client's root
	target   *target  // nil for one on the browser

	announced map[string]bool // the targets that it has been told of
	paused    map[string]bool // the requests that one on the browser may continue
	foreign   map[string]bool // by request id, whether that goes to a site that is not shared
}

func (s *Share) converse(ctx context.Context, joined *client, socket *websocket.Conn) {
	socket.SetReadLimit(cdp.MaxMessageBytes)
	ctx = context.WithoutCancel(ctx)
	go func() {
		joined.outbox.drain(func(message []byte) {
			// After a failed write, what the client sent before it went is still to be read.
			_ = socket.Write(ctx, websocket.MessageText, message)
			joined.backlog.Add(-int64(len(message)))
		})
		_ = socket.CloseNow()
	}()
	for {
		_, message, err := socket.Read(ctx)
		if err != nil || !s.tasks.push(func() { s.onCall(joined, string(message)) }) {
			return
		}
	}
}

// write sends one message, made of the parts of its members, as from a session.
func (c *client) write(from *session, members ...string) {
	size := len(`{,"sessionId":""}`) + len(from.upstream.ID())
	for _, part := range members {
		size += len(part)
	}
	message := append(make([]byte, 0, size), '{')
	for _, part := range members {
		message = append(message, part...)
	}
	if from != c.root {
		message = append(message, `,"sessionId":"`+from.upstream.ID()+`"`...)
	}
	message = append(message, '}')
	if c.backlog.Add(int64(len(message))) > maxBacklogBytes {
		_ = c.connection.Close()
		return
	}
	c.outbox.push(message)
}

func (s *Share) addSession(owner *client, parent *session, id string, on *target) *session {
	id = strings.Clone(id)
	added := &session{
		upstream: s.root.Child(id), client: owner, parent: parent, target: on,
		announced: map[string]bool{}, paused: map[string]bool{}, foreign: map[string]bool{},
	}
	s.sessions[id] = added
	if on != nil {
		if on.sessions++; parent == nil {
			s.report(owner.connection.command, on, "")
		}
	}
	return added
}

// removeSession forgets a session that the browser has ended, and those under it, of which the browser says nothing.
func (s *Share) removeSession(ended *session) {
	delete(s.sessions, ended.upstream.ID())
	for _, each := range s.sessions {
		if each.parent == ended {
			s.removeSession(each)
		}
	}
	ended.upstream.Forget()
	if ended.target != nil {
		ended.target.sessions--
	}
	if ended.parent == nil {
		ended.client.outbox.close()
	}
}

// leave detaches a client's session, which makes the browser undo all that was set through it or those under it.
func (s *Share) leave(gone *client) {
	gone.outbox.close()
	if s.sessions[gone.root.upstream.ID()] != nil {
		gone.root.upstream.Close()
	}
}

func (s *Share) dropClients() {
	for _, each := range s.sessions {
		_ = each.client.connection.Close()
	}
}
