package share

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"tabwire/internal/origin"
)

// command is one process, which may have several connections.
type command struct {
	header      string
	connections int
	reported    map[Activity]bool
}

// connection is one to the socket.
type connection struct {
	net.Conn
	onClose func()
	command *command
}

func (c *connection) Close() error {
	c.onClose()
	return c.Conn.Close()
}

type countingListener struct {
	net.Listener
	share *Share
}

func (l countingListener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	made := &connection{Conn: accepted}
	made.onClose = sync.OnceFunc(func() { l.share.tasks.push(func() { l.share.hangUp(made) }) })
	return made, nil
}

type connectionKey struct{}

func withConnection(ctx context.Context, made net.Conn) context.Context {
	return context.WithValue(ctx, connectionKey{}, made)
}

func connectionOf(r *http.Request) *connection {
	return r.Context().Value(connectionKey{}).(*connection)
}

func (s *Share) identify(made *connection, header string) {
	if made.command != nil {
		return
	}
	if s.commands[header] == nil {
		s.commands[header] = &command{header: header, reported: map[Activity]bool{}}
	}
	made.command = s.commands[header]
	made.command.connections++
}

// hangUp reports a command that ends without having used a tab.
func (s *Share) hangUp(made *connection) {
	ended := made.command
	if ended == nil {
		return
	}
	if ended.connections--; ended.connections == 0 {
		if delete(s.commands, ended.header); len(ended.reported) == 0 {
			s.report(ended, nil, "")
		}
	}
}

// report tells once of each tab that a command uses, and of each thing that it is refused. Arguments and whole
// addresses are left out, as they may hold secrets.
func (s *Share) report(by *command, tab *target, refused string) {
	_, verb, _ := strings.Cut(by.header, " ")
	activity := Activity{Verb: cmp.Or(verb, "another program"), Refused: refused}
	if tab != nil {
		activity.Tab = tab.ID
	}
	if by.reported[activity] {
		return
	}
	by.reported[activity] = true
	if activity.Time = time.Now(); tab != nil {
		activity.Origin = origin.Of(tab.URL)
	}
	s.reports.push(activity)
}
