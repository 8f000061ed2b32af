// Package console reads what a tab has logged. The browser keeps that for each document, and replays it to a new
// connection.
package console

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/secret"
)

// Message is something that was logged, thrown or failed to load.
type Message struct {
	Level string `json:"level"` // debug, log, info, warning or error
	// Kind is console, exception, network, or another of the browser's own sources, such as security.
	Kind   string    `json:"kind"`
	Text   string    `json:"text"`
	Source string    `json:"source,omitempty"`
	Time   time.Time `json:"time"`

	session *cdp.Session
	args    []gjson.Result
}

// The browser keeps this many messages of a page or a worker, and drops the oldest.
const recordHolds = 1000

// Read returns the messages of a tab's documents and workers that are at least as grave as level, oldest first.
// full says that earlier ones may be missing. With forget, the browser then drops them all.
func Read(ctx context.Context, open *tab.Tab, level string, forget bool) (messages []Message, full bool, err error) {
	// A session gets the replay only once, and a batch's has had it.
	t, err := tab.Attach(ctx, open.Browser, open.ID)
	if err != nil {
		return nil, false, err
	}
	defer t.Close()
	var mu sync.Mutex
	heard := []Message{}
	type record struct {
		session *cdp.Session
		isLog   bool
	}
	counts := map[record]int{}
	stopListening := t.Listen(func(event cdp.Event) {
		message, ok := MessageOf(event, t.SessionOf(event))
		mu.Lock()
		defer mu.Unlock()
		if kept := (record{message.session, event.Method == "Log.entryAdded"}); message.Kind != "" {
			counts[kept] = min(counts[kept]+1, recordHolds)
		}
		if ok && message.session != nil && gravity(message.Level) >= gravity(level) {
			heard = append(heard, message)
		}
	})
	_, err = t.Follow(ctx, func(session *cdp.Session) *cdp.Pending {
		session.Send("Log.enable", nil)
		return session.Send("Runtime.enable", nil)
	})
	if stopListening(); err != nil {
		return nil, false, err
	}
	mu.Lock()
	messages = slices.Clone(heard)
	full = slices.Contains(slices.Collect(maps.Values(counts)), recordHolds)
	mu.Unlock()
	slices.SortStableFunc(messages, func(a, b Message) int { return a.Time.Compare(b.Time) })
	for i := range messages {
		messages[i].Complete(ctx)
	}
	if forget {
		_, err = t.Follow(ctx, func(session *cdp.Session) *cdp.Pending {
			session.Send("Log.clear", nil)
			return session.Send("Runtime.discardConsoleEntries", nil)
		})
	}
	return messages, full, err
}

func gravity(level string) int {
	return map[string]int{"log": 1, "info": 1, "warn": 2, "warning": 2, "error": 3}[level]
}

const uncaught = "uncaught "

// Thrown is the text of an exception by itself.
func (m *Message) Thrown() string { return strings.TrimPrefix(m.Text, uncaught) }

// Complete gives the message of a console call its text, which takes calls to the page for any objects in it.
func (m *Message) Complete(ctx context.Context) {
	if m.args != nil {
		m.Text = format(describe(ctx, m.session, m.args), m.args[0].Get("type").Str == "string")
	}
	m.session, m.args = nil, nil
}

// MessageOf reads an event of a session, and reports whether it is a message.
func MessageOf(event cdp.Event, session *cdp.Session) (message Message, ok bool) {
	message, ok = parse(event)
	message.session = session
	return message, ok
}

func parse(event cdp.Event) (message Message, ok bool) {
	params := event.Params
	switch event.Method {
	case "Runtime.consoleAPICalled":
		message = Message{Kind: "console", Level: "log", Source: place(params.Get("stackTrace.callFrames.0"))}
		switch kind := params.Get("type").Str; kind {
		case "debug", "info", "warning", "error":
			message.Level = kind
		case "assert":
			message.Level = "error"
		case "endGroup", "clear":
			return message, false
		}
		if args := params.Get("args").Array(); len(args) > 0 {
			message.args = args
		}
	case "Runtime.exceptionThrown":
		details := params.Get("exceptionDetails")
		message = Message{Kind: "exception", Level: "error", Text: uncaught + tab.ExceptionText(details),
			Source: cmp.Or(place(details.Get("stackTrace.callFrames.0")), place(details))}
	case "Log.entryAdded":
		params = params.Get("entry")
		message = Message{Kind: params.Get("source").Str, Level: params.Get("level").Str, Text: params.Get("text").Str, Source: place(params)}
		if message.Level == "verbose" {
			message.Level = "debug"
		}
		if message.Kind == "worker" {
			return message, false // The worker's own session has it too.
		}
	default:
		return message, false
	}
	message.Time = time.UnixMicro(int64(params.Get("timestamp").Num * 1e3)).UTC()
	return message, true
}

func place(at gjson.Result) string {
	url := secret.MaskURL(at.Get("url").Str)
	if line := at.Get("lineNumber"); url != "" && line.Exists() {
		return fmt.Sprintf("%s:%d", url, line.Int()+1)
	}
	return url
}
