// Package console reads what a tab has logged. The browser keeps that for each document, and replays it to a new
// connection.
package console

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/stack"
	"tabwire/cdp/tab"
	"tabwire/internal/credential"
)

// Message is something that was logged, thrown or failed to load.
type Message struct {
	Level string `json:"level"` // debug, log, info, warning or error
	// Kind is console, exception, network, or another of the browser's own sources, such as security.
	Kind   string      `json:"kind"`
	Text   string      `json:"text"`
	Source string      `json:"source,omitempty"`
	Stack  stack.Stack `json:"stack,omitempty"`
	Time   time.Time   `json:"time"`
	// URL and Category are those of one of the browser's own messages. The URL is not masked.
	URL      string `json:"-"`
	Category string `json:"-"`

	calls   stack.Stack // that made it, and so give its Source
	tab     *tab.Tab
	session *cdp.Session
	args    []gjson.Result
}

// The browser keeps this many messages of a page or a worker, and drops the oldest.
const recordHolds = 1000

// Record is what the browser has kept.
type Record struct {
	Messages []Message // oldest first
	// Full and Cleared say that earlier messages may be missing: there was no room, or the page called console.clear.
	Full, Cleared bool
}

// Read returns the messages of a tab's documents and workers that are at least as grave as level. With forget, the
// browser then drops them all.
func Read(ctx context.Context, open *tab.Tab, level string, forget bool) (kept Record, err error) {
	var mu sync.Mutex
	heard := Record{Messages: []Message{}}
	type list struct {
		session *cdp.Session
		isLog   bool
	}
	counts := map[list]int{}
	// Frames that share a process share its log, and each replays all of it.
	firstHeard := map[string]*cdp.Session{}
	t, done, err := open.Replay(ctx, []string{"Log", "Runtime"}, func(t *tab.Tab, event cdp.Event) {
		message, ok := MessageOf(event, t)
		mu.Lock()
		defer mu.Unlock()
		heard.Cleared = heard.Cleared || (message.session != nil && message.Kind == "console" && event.Params.Get("type").Str == "clear")
		if in := (list{message.session, event.Method == "Log.entryAdded"}); message.Kind != "" {
			counts[in] = min(counts[in]+1, recordHolds)
		}
		if event.Method == "Log.entryAdded" {
			entry := event.Params.Get("entry.[timestamp,text,url]").Raw
			firstHeard[entry] = cmp.Or(firstHeard[entry], message.session)
			ok = ok && firstHeard[entry] == message.session
		}
		if ok && message.session != nil && gravity(message.Level) >= gravity(level) {
			heard.Messages = append(heard.Messages, message)
		}
	})
	if err != nil {
		return Record{}, err
	}
	defer done()
	mu.Lock()
	messages := slices.Clone(heard.Messages)
	kept = Record{Messages: messages, Cleared: heard.Cleared, Full: slices.Contains(slices.Collect(maps.Values(counts)), recordHolds)}
	mu.Unlock()
	slices.SortStableFunc(messages, func(a, b Message) int { return a.Time.Compare(b.Time) })
	for i := range messages {
		messages[i].Complete(ctx)
	}
	MapSources(ctx, messages)
	if !forget {
		return kept, nil
	}
	stop, err := t.Follow(ctx, func(session *cdp.Session) *cdp.Pending {
		session.Send("Log.clear", nil)
		return session.Send("Runtime.discardConsoleEntries", nil)
	})
	if err == nil {
		stop()
	}
	return kept, err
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
	m.args = nil
}

// Mask hides the credentials in the texts of messages.
func Mask(lists ...[]Message) {
	for _, messages := range lists {
		for i := range messages {
			messages[i].Text = credential.MaskMessage(messages[i].Text)
		}
	}
}

// MapSources puts the sources and stacks of messages in terms of the files that were written.
func MapSources(ctx context.Context, lists ...[]Message) {
	mappers := map[*tab.Tab]*stack.Mapper{}
	for _, messages := range lists {
		for i := range messages {
			m := &messages[i]
			if len(m.calls) == 0 {
				continue
			}
			if mappers[m.tab] == nil {
				mappers[m.tab] = stack.NewMapper(m.tab)
			}
			m.Source, m.Stack = mappers[m.tab].Map(ctx, m.session, m.calls).Own()[0].Place(), mappers[m.tab].Map(ctx, m.session, m.Stack)
		}
	}
}

// MessageOf reads an event of a tab, and reports whether it is a message.
func MessageOf(event cdp.Event, open *tab.Tab) (message Message, ok bool) {
	message, ok = parse(event)
	message.tab, message.session = open, open.SessionOf(event)
	return message, ok
}

func parse(event cdp.Event) (message Message, ok bool) {
	params := event.Params
	switch event.Method {
	case "Runtime.consoleAPICalled":
		if message, ok = parseCall(params); !ok {
			return message, false
		}
	case "Runtime.exceptionThrown":
		details := params.Get("exceptionDetails")
		message = Message{Kind: "exception", Level: "error", Text: uncaught + tab.ExceptionText(details), Stack: stack.OfException(details)}
		message.calls = message.Stack
	case "Log.entryAdded":
		params = params.Get("entry")
		message = Message{
			Kind: params.Get("source").Str, Level: params.Get("level").Str, Text: params.Get("text").Str,
			Source: stack.OfCall(params).Place(), URL: params.Get("url").Str, Category: params.Get("category").Str,
		}
		if message.Level == "verbose" {
			message.Level = "debug"
		}
		switch message.Kind {
		case "worker":
			return message, false // The worker's own session has it too.
		case "network":
		default:
			message.calls = stack.OfTrace(params.Get("stackTrace"))
		}
	default:
		return message, false
	}
	message.Time = time.UnixMicro(int64(params.Get("timestamp").Num * 1e3)).UTC()
	return message, true
}

// parseCall gives a stack to a problem and to console.trace: that of an Error that was logged, or else the call's.
func parseCall(params gjson.Result) (message Message, ok bool) {
	message = Message{Kind: "console", Level: "log", calls: stack.OfTrace(params.Get("stackTrace"))}
	kind := params.Get("type").Str
	switch kind {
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
	if message.IsProblem() || kind == "trace" {
		message.Stack = message.calls
	}
	for _, arg := range slices.Backward(message.args) {
		if thrown := stack.OfError(arg); len(thrown) > 0 {
			message.Stack = thrown
		}
	}
	if len(message.calls) == 0 {
		message.calls = message.Stack
	}
	return message, true
}

// IsProblem is true of errors and warnings.
func (m *Message) IsProblem() bool { return gravity(m.Level) >= gravity("warning") }
