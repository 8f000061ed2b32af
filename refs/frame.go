package refs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
)

// One stuck advert must not hold up the page around it.
const childFrameAnswersWithin = 1500 * time.Millisecond

// errReplaced says that the document went away during a call, or is on its way out.
var errReplaced = errors.New("the page was replaced meanwhile")

// Replaced reports whether a call failed only because its document gave way to another.
func Replaced(err error) bool { return errors.Is(err, errReplaced) }

// Args are an op's arguments.
type Args = map[string]any

// Frame is one document's place in the page.
type Frame struct {
	ID      string
	Session *cdp.Session // the tab's, or that of the nearest frame in another process
	Parent  *Frame

	page    *Page
	worldID int64 // never kept beyond the connection: after a navigation the same number can name another world
}

// call is the script's Call.
type call struct {
	Op          string      `json:"op"`
	Args        any         `json:"args"`
	NextRef     int         `json:"nextRef,omitempty"`
	Action      string      `json:"action,omitempty"`
	CountTimers bool        `json:"countTimers,omitempty"`
	Inspection  *inspection `json:"inspection,omitempty"`
	Raw         bool        `json:"raw,omitempty"`
}

// Call runs an op of the script and decodes its value into result, which may be nil. The op may give out refs.
func (f *Frame) Call(ctx context.Context, op string, args, result any) error {
	return f.callNumbered(ctx, call{Op: op, Args: args}, result)
}

// Wait is Call for an op that takes its time and gives out no refs, so that other commands on the tab can go on.
func (f *Frame) Wait(ctx context.Context, op string, args, result any) error {
	return f.converse(ctx, call{Op: op, Args: args}, result)
}

func (f *Frame) callNumbered(ctx context.Context, request call, result any) error {
	if err := f.enter(ctx); err != nil {
		return err
	}
	var outcome error
	err := f.page.remember(ctx, func(state *memory) error {
		request.NextRef = max(state.NextRef, 1)
		outcome = f.converse(ctx, request, result)
		state.NextRef = max(state.NextRef, f.page.nextRef)
		f.page.nextRef = state.NextRef
		return nil
	})
	if err != nil {
		return err
	}
	return outcome
}

// converse calls an op, and supplies whatever the script says that it needs first.
func (f *Frame) converse(ctx context.Context, request call, result any) error {
	if f.page.action != nil {
		f.page.action.join(f, &request)
	}
	for ctx.Err() == nil {
		answer, err := f.invoke(ctx, request, cdp.Params{"returnByValue": true})
		if err != nil {
			return err
		}
		var reply struct {
			Value   any      `json:"value"`
			Refusal *Refusal `json:"refusal"`
			NextRef int      `json:"nextRef"`
			Need    *struct {
				Nodes  []int64 `json:"nodes"`
				Timers bool    `json:"timers"`
			} `json:"need"`
		}
		reply.Value = result
		if err := json.Unmarshal([]byte(answer.Get("value").Str), &reply); err != nil {
			return fmt.Errorf("the answer to %s is unreadable: %w", request.Op, err)
		}
		f.page.nextRef = max(f.page.nextRef, reply.NextRef)
		request.CountTimers = false
		switch {
		case reply.Refusal != nil:
			return reply.Refusal.fault()
		case reply.Need == nil:
			return nil
		case reply.Need.Timers:
			countTimers(f.Session)
		case len(reply.Need.Nodes) > 0:
			err = f.adopt(ctx, reply.Need.Nodes)
		default:
			request.Inspection, err = f.inspect(ctx, false)
		}
		if err != nil {
			return err
		}
	}
	return cdp.Silent(ctx)
}

// Object runs an op that returns a node or other object, and gives its id for use with the protocol.
// The object is held until the connection ends or Release is called.
func (f *Frame) Object(ctx context.Context, op string, args any) (objectID string, err error) {
	object, err := f.invoke(ctx, call{Op: op, Args: args, Raw: true}, nil)
	return object.Get("objectId").Str, err
}

// Release lets the page collect an object.
func (f *Frame) Release(objectID string) {
	f.Session.Send("Runtime.releaseObject", cdp.Params{"objectId": objectID})
}

// invoke is the one call into the page. It installs the script where a document does not have it yet.
func (f *Frame) invoke(ctx context.Context, request call, options cdp.Params, nodes ...string) (gjson.Result, error) {
	const attempts = 4
	for range attempts {
		knewWorld := f.worldID != 0
		if err := f.enter(ctx); err != nil {
			return gjson.Result{}, err
		}
		answer, err := f.await(ctx, f.send(request, options, nodes...))
		missing := answer.Get("result.subtype").Str == "null"
		switch {
		case knewWorld && (missing || cdp.Refused(err, "Cannot find context")):
			f.worldID = 0
		case missing:
			f.Session.Send("Runtime.evaluate", cdp.Params{"expression": scriptSource(), "contextId": f.worldID})
			if answer, err = f.await(ctx, f.send(request, options, nodes...)); answer.Get("result.subtype").Str != "null" {
				return scriptResult(request.Op, answer, err)
			}
		default:
			return scriptResult(request.Op, answer, err)
		}
	}
	return gjson.Result{}, errReplaced
}

func scriptResult(op string, answer gjson.Result, err error) (gjson.Result, error) {
	if thrown := answer.Get("exceptionDetails"); thrown.Exists() {
		return gjson.Result{}, fault.Failed("internal", "tabwire's script failed in %s: %s", op, tab.ExceptionText(thrown)).
			WithHint("this is a bug in tabwire; run the command with --debug for a report")
	}
	return answer.Get("result"), err
}

func (f *Frame) send(request call, options cdp.Params, nodes ...string) *cdp.Pending {
	if request.Args == nil {
		request.Args = struct{}{}
	}
	arguments := []cdp.Params{{"value": request}}
	for _, node := range nodes {
		arguments = append(arguments, cdp.Params{"objectId": node})
	}
	params := cdp.Params{
		"functionDeclaration": callScript, "executionContextId": f.worldID, "arguments": arguments, "awaitPromise": true,
	}
	maps.Copy(params, options)
	return f.Session.Send("Runtime.callFunctionOn", params)
}

// enter finds the script's world. As the first thing asked of a document, it is also what notices a stuck one.
func (f *Frame) enter(ctx context.Context) error {
	if f.worldID != 0 {
		return nil
	}
	patience := max(f.page.Patience, time.Second)
	if f.Parent != nil && f.Session != f.Parent.Session {
		patience = min(patience, childFrameAnswersWithin)
	}
	if f.page.action != nil && f.page.action.settling {
		patience = max(patience, time.Until(f.page.Deadline))
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	created, err := f.await(ctx, f.Session.CreateWorld(f.ID, cdp.Params{"worldName": worldName()}))
	f.worldID = created.Get("executionContextId").Int()
	return err
}

// await waits for an answer from the document, but not across a navigation, which holds every answer back.
func (f *Frame) await(ctx context.Context, pending *cdp.Pending) (gjson.Result, error) {
	for action := f.page.action; action != nil; {
		select {
		case <-action.watch.Changed():
			if action.watch.Navigating() {
				return gjson.Result{}, errReplaced
			}
		case <-pending.Done():
			action = nil
		case <-ctx.Done():
			action = nil
		}
	}
	answer, err := pending.Wait(ctx)
	frameGone := f.Session != f.page.Tab.Session && fault.Is(err, "tab_closed", "tab_crashed") && f.page.Tab.Err() == nil
	if frameGone || cdp.DocumentGone(err) {
		f.worldID = 0
		return answer, fmt.Errorf("%w (%w)", errReplaced, refusalOnly(err))
	}
	return answer, err
}

// refusalOnly keeps a frame's end from being taken for the tab's.
func refusalOnly(err error) error {
	if cdp.Refused(err) {
		return err
	}
	return errors.New("its frame has gone")
}
