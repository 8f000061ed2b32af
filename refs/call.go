package refs

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs/script"
)

// dispatchOp is the one way into the script. It is declared for its types.
const dispatchOp script.Op[call, reply] = "dispatch"

// call is a request as it is sent.
type call struct {
	script.Request
	NextRef    int         `json:"nextRef,omitempty"`
	Action     *actionSpan `json:"action,omitempty"`
	Inspection *inspection `json:"inspection,omitempty"`
	// First are ops to run before this one, whatever becomes of them.
	First []script.Request `json:"first,omitempty"`
	// Raw asks for the result as an object in the page.
	Raw bool `json:"raw,omitempty"`

	// wantsDocument has the top document looked up alongside, once the call's world is known.
	wantsDocument bool
}

// reply has an op's value, its failure, or what the script needs before it can run the op.
type reply struct {
	Value   any      `json:"value"`
	Failure *opError `json:"failure"`
	Need    *need    `json:"need"`
	NextRef int      `json:"nextRef"`
	// First has the outcome of each op that ran first, or nil where it has none.
	First []*outcome `json:"first"`
}

// need is what only Go can give the script.
type need struct {
	Bundle     string `json:"bundle,omitempty"`
	Inspection bool   `json:"inspection,omitempty"`
	// Hosts is an inspection of frames and closed shadow roots alone, without the listeners, which take far longer.
	Hosts    bool    `json:"hosts,omitempty"`
	Nodes    []int64 `json:"nodes,omitempty"`
	Timers   bool    `json:"timers,omitempty"`
	Terminal bool    `json:"terminal,omitempty"`
	// Pause is for a person who is typing in the page.
	Pause bool `json:"pause,omitempty"`
}

// outcome is how an op ended that ran as part of another.
type outcome struct {
	Value   json.RawMessage `json:"value"`
	Failure *opError        `json:"failure"`
}

func (o *outcome) decode(result any) error {
	if o.Failure != nil {
		return o.Failure.fault()
	}
	if o.Value == nil {
		return nil
	}
	return json.Unmarshal(o.Value, result)
}

// RunInDocument is how an op of package script reaches the frame.
func (f *Frame) RunInDocument(ctx context.Context, request script.Request, result any) error {
	if answered, err := f.answerUnsent(request, result); answered {
		return err
	}
	p, sent := f.page, &call{Request: request}
	read := p.takeFirstReading()
	if read != nil && (f != p.main || request.Kind != script.Describes) {
		p.readOutsideAction(read, nil)
		read = nil
	}
	sent.First = p.rehearse(read)
	first, err := f.run(ctx, sent, result)
	if read != nil && len(first) == len(sent.First) {
		p.readOutsideAction(read, prefetched(sent.First, first))
	} else if read != nil {
		p.action.Before = read
	}
	return err
}

// run returns the outcomes of the ops that ran first.
func (f *Frame) run(ctx context.Context, request *call, result any) (first []*outcome, err error) {
	if request.Kind == script.Queries {
		first, err = f.converse(ctx, request, result)
		return first, cmp.Or(err, f.storeWorld(ctx))
	}
	unstored := f.page.remember(ctx, func(state *tabState) error {
		request.NextRef = max(state.NextRef, 1)
		first, err = f.converse(ctx, request, result)
		state.NextRef = max(state.NextRef, f.page.nextRef)
		f.page.nextRef = state.NextRef
		return f.storeWorld(ctx)
	})
	if request.Kind == script.Inputs && asOpError(err) == nil {
		f.page.scriptedInputs++
	}
	return first, cmp.Or(unstored, err)
}

// converse calls an op, and supplies whatever the script says that it needs first.
func (f *Frame) converse(ctx context.Context, request *call, result any) ([]*outcome, error) {
	if f.page.action != nil {
		request.Action = f.page.join(f)
	}
	for started := time.Now(); ctx.Err() == nil; {
		if f.inspected != nil {
			request.Inspection, f.inspected = f.inspected, nil
		}
		answer, err := f.invoke(ctx, *request, cdp.Params{"returnByValue": true})
		if err != nil {
			return nil, err
		}
		replied := reply{Value: result}
		if err := json.Unmarshal([]byte(answer.Get("value").Str), &replied); err != nil {
			return nil, fmt.Errorf("the answer to %s is unreadable: %w", request.Op, err)
		}
		f.page.nextRef = max(f.page.nextRef, replied.NextRef)
		switch need := replied.Need; {
		case replied.Failure != nil:
			return replied.First, replied.Failure.fault()
		case need == nil:
			return replied.First, nil
		case need.Bundle != "":
			f.install(need.Bundle)
		case need.Timers:
			countTimers(f.Session)
			request.Action.TimersSent = true
		case need.Pause:
			err = f.page.yieldToPerson(ctx, started)
		case need.Terminal:
			err = f.tapTerminal(ctx)
		case len(need.Nodes) > 0:
			err = f.adopt(ctx, need.Nodes)
		case need.Hosts:
			err = f.inspectHosts(ctx)
		default:
			err = f.inspect(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, cdp.Silent(ctx)
}

// invoke is the one call into the page. It installs the script where a document does not have it yet.
func (f *Frame) invoke(ctx context.Context, request call, options cdp.Params) (gjson.Result, error) {
	const attempts = 4
	timeout := f.firstAnswerWithin(request.Request)
	for range attempts {
		ping, err := f.enter(ctx, timeout)
		if err != nil {
			return gjson.Result{}, err
		}
		if request.Inspection != nil && request.Inspection.worldID != f.world.UniqueID {
			request.Inspection = nil // Its document has been replaced.
		}
		send := func() *cdp.Pending {
			f.sendAhead(request)
			return f.send(request, options)
		}
		calling := send()
		if ping != nil {
			if err := f.awaitPing(ctx, timeout, ping); err != nil {
				return gjson.Result{}, err
			}
		}
		answer, err := f.await(ctx, calling)
		if answer.Get("result.subtype").Str == "null" {
			f.world.Bundles = nil
			f.install(script.Core)
			answer, err = f.await(ctx, send())
		}
		// An op that found no world has not run.
		if !cdp.Refused(err, "Cannot find context", "uniqueContextId not found") {
			return scriptResult(request.Op, answer, err)
		}
		f.world = world{}
	}
	return gjson.Result{}, replaced()
}

// sendAhead sends what goes ahead of a call, chiefly the bundles that it would find missing.
func (f *Frame) sendAhead(request call) {
	bundles := bundlesOf(append([]script.Request{request.Request}, request.First...)...)
	for _, bundle := range bundles {
		if f.world.Bundles != nil && !slices.Contains(f.world.Bundles, bundle) {
			f.install(bundle)
		}
	}
	if request.wantsDocument {
		f.askForDocument()
	}
	if ahead := f.page.ahead; ahead != nil && f.Parent == nil && slices.Contains(bundles, ahead.request.Bundle()) {
		ahead.send(f)
	}
}

func (f *Frame) install(bundle string) {
	if known := f.world.Bundles; (known != nil || bundle == script.Core) && !slices.Contains(known, bundle) {
		f.world.Bundles = append(f.world.Bundles, bundle)
		f.unstored = true
	}
	f.Session.Send("Runtime.evaluate", cdp.Params{"expression": script.Bundle(bundle), "uniqueContextId": f.world.UniqueID})
}

func (f *Frame) send(request call, options cdp.Params, nodes ...string) *cdp.Pending {
	f.storeRequests()
	arguments := []cdp.Params{{"value": request}}
	for _, node := range nodes {
		arguments = append(arguments, cdp.Params{"objectId": node})
	}
	params := cdp.Params{
		"functionDeclaration": script.PageFunction(string(dispatchOp)), "uniqueContextId": f.world.UniqueID, "arguments": arguments, "awaitPromise": true,
	}
	maps.Copy(params, options)
	return f.Session.Send("Runtime.callFunctionOn", params)
}

func scriptResult(op string, answer gjson.Result, err error) (gjson.Result, error) {
	if thrown := answer.Get("exceptionDetails"); thrown.Exists() || answer.Get("result.subtype").Str == "null" {
		return gjson.Result{}, fault.New("internal", "tabwire's script failed in %s: %s", op, tab.ExceptionText(thrown)).
			WithHint("this is a bug in tabwire; run the command with --debug for a report")
	}
	return answer.Get("result"), err
}

// Release lets the page collect an object.
func (f *Frame) Release(objectID string) {
	f.Session.Send("Runtime.releaseObject", cdp.Params{"objectId": objectID})
}
