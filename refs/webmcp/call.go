package webmcp

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/waits"
	"tabwire/refs"
)

// Answer is what a tool gave.
type Answer struct {
	// Output is JSON, or nil if the tool gave nothing.
	Output json.RawMessage
	// Left says that the tool's document went before it had answered.
	Left bool
}

// Text is the answer in words if it is a string or has only MCP's text parts, and else its JSON.
func (a Answer) Text() (text string, isJSON bool) {
	output := gjson.ParseBytes(a.Output)
	if output.Type == gjson.String || a.Output == nil {
		return output.Str, false
	}
	var texts []string
	for _, part := range output.Get("content").Array() {
		if part.Get("type").Str != "text" {
			return output.Raw, true
		}
		texts = append(texts, part.Get("text").Str)
	}
	if len(texts) == 0 || output.Get("structuredContent").Exists() {
		return output.Raw, true
	}
	return strings.Join(texts, "\n"), false
}

// Call runs a tool once, within an action, and waits for its answer until the page's deadline.
func (t Tool) Call(ctx context.Context, page *refs.Page, input map[string]json.RawMessage) (Answer, error) {
	session, frameID := t.Frame.Session, t.Frame.ID
	if t.Frame == page.Main() {
		frameID = page.Tab.MainFrame()
	}
	responses := listen(session)
	defer responses.stop()
	page.Tab.Once(session, "WebMCP.enable", nil)
	started, err := session.Call(ctx, "WebMCP.invokeTool", cdp.Params{"frameId": frameID, "toolName": t.Name, "input": input})
	if cdp.Refused(err, "Tool not found") {
		return Answer{}, missing(t.Name, nil)
	}
	if err != nil {
		return Answer{}, err
	}
	id := started.Get("invocationId").Str
	// A form that is only filled answers at once if it refuses the input, and else not until it is submitted.
	waiting, cancel := context.WithDeadline(ctx, page.Deadline)
	defer cancel()
	if t.OnlyFills {
		if err := page.Settle(ctx); err != nil {
			return Answer{}, err
		}
		cancel()
	}
	response, answered := responses.await(waiting, id)
	switch {
	case answered:
		return t.judge(response, page.Watch().Documents() > 0 || page.Watch().Navigating())
	case t.OnlyFills:
		return Answer{}, fault.New("not_submitted", "%s was given the input, and the page leaves its form for a person to submit", quote.Text(t.Name)).
			WithHint("tabwire snapshot    # check the fields, and click its button")
	}
	session.Send("WebMCP.cancelInvocation", cdp.Params{"invocationId": id})
	return Answer{}, fault.New("unconfirmed", "%s was called and has not answered, so it may or may not have done its work", quote.Text(t.Name)).
		WithHint("tabwire snapshot    # look before calling it again; --timeout allows more time")
}

func (t Tool) judge(response gjson.Result, navigated bool) (Answer, error) {
	var answer Answer
	switch output := response.Get("output"); {
	// This is what the browser answers for a document that has gone.
	case navigated && output.Raw == "[]":
		answer.Left = true
	case output.Exists() && output.Str != "undefined":
		answer.Output = json.RawMessage(output.Raw)
	}
	thrown, _, _ := strings.Cut(response.Get("exception.description").Str, "\n    at ")
	reason := cmp.Or(response.Get("errorText").Str, thrown, response.Get("exception.value").String(), "it was cancelled")
	if response.Get("status").Str == "Completed" {
		if !response.Get("output.isError").Bool() {
			return answer, nil
		}
		reason, _ = answer.Text()
	}
	return Answer{}, fault.New("tool_failed", "%s failed: %s", quote.Text(t.Name), quote.Text(quote.Clip(strings.TrimSpace(reason), 500))).
		WithHint("tabwire tools list %s    # shows what it takes", quote.Shell(t.Name))
}

// responses are kept from before the call, whose own answer may come after its tool's.
type responses struct {
	byID    sync.Map
	arrived chan struct{}
	session *cdp.Session
	stop    func()
}

func listen(session *cdp.Session) *responses {
	r := &responses{arrived: make(chan struct{}, 1), session: session}
	r.stop = session.Listen(func(event cdp.Event) {
		if event.Method != "WebMCP.toolResponded" {
			return
		}
		r.byID.Store(event.Params.Get("invocationId").Str, event.Params)
		select {
		case r.arrived <- struct{}{}:
		default:
		}
	})
	return r
}

func (r *responses) await(ctx context.Context, id string) (response gjson.Result, answered bool) {
	for {
		if held, ok := r.byID.Load(id); ok {
			return held.(gjson.Result), true
		}
		if ctx.Err() != nil || r.session.Err() != nil {
			return response, false
		}
		select {
		case <-r.arrived:
		case <-ctx.Done():
		case <-time.After(waits.ConnectionCheck):
		}
	}
}
