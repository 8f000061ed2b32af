package refs

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/script"
)

// Script is a user's JavaScript.
type Script struct {
	Source string
	// Globals are names that it can use. They travel as JSON, and are taken out of the page again.
	Globals map[string]any
}

// Eval runs a script in the page's own world, whatever its content security policy, and returns the value of its
// last expression or return statement as JSON. It is nil for undefined.
func (f *Frame) Eval(ctx context.Context, code Script) (json.RawMessage, error) {
	if err := f.CheckSecretOrigin(ctx, nil); err != nil {
		return nil, err
	}
	value, err := f.evaluate(ctx, code)
	if fault.Is(err, "no_answer") || cdp.Refused(err, "Execution was terminated", "Internal error") {
		// If the tab answers now, it was the script that did not end.
		if answers, _ := f.page.Tab.Answers(context.WithoutCancel(ctx), 300*time.Millisecond); answers {
			return nil, fault.New("timeout", "the script did not end in time").WithHint("allow more time with --timeout")
		}
	}
	return value, err
}

func (f *Frame) evaluate(ctx context.Context, code Script) (json.RawMessage, error) {
	const group = "tabwire-eval"
	// The browser stops a script that is still running then, which no later connection could.
	limit := max(time.Until(f.page.Deadline), 500*time.Millisecond)
	params := cdp.Params{"objectGroup": group, "timeout": limit.Milliseconds()}
	if f.Parent != nil && f.Session == f.Parent.Session {
		contextID, err := f.page.Tab.PageContext(ctx, f.Session, f.ID)
		if err != nil {
			return nil, err
		}
		params["contextId"] = contextID
	}
	evaluate := func(source string, repl bool) (gjson.Result, error) {
		params["expression"], params["replMode"], params["awaitPromise"] = source, repl, true
		return f.Session.Call(ctx, "Runtime.evaluate", params)
	}
	if len(code.Globals) > 0 {
		unbind, err := f.bindGlobals(ctx, evaluate, code.Globals)
		if err != nil {
			return nil, err
		}
		defer unbind()
	}

	// The console's mode allows await and repeated declarations. It allows no return, which is found before anything runs.
	answer, err := evaluate(asExpression(code.Source), true)
	if strings.Contains(answer.Get("exceptionDetails.exception.description").Str, "Illegal return statement") {
		answer, err = evaluate(invoked("async()=>{"+code.Source+"\n}"), false)
	}
	if objectID := answer.Get("result.objectId").Str; err == nil && objectID != "" && !answer.Get("exceptionDetails").Exists() {
		defer f.Session.Send("Runtime.releaseObjectGroup", cdp.Params{"objectGroup": group})
		answer, err = f.Session.Call(ctx, "Runtime.callFunctionOn", cdp.Params{
			"objectId": objectID, "functionDeclaration": script.PageFunction("serialize"), "awaitPromise": true, "returnByValue": true,
		})
	}
	return valueOf(answer, err)
}

// asExpression brackets an object literal, which would otherwise be read as a block.
func asExpression(source string) string {
	trimmed := strings.TrimSpace(source)
	inner, opens := strings.CutPrefix(trimmed, "{")
	key, _, hasKey := strings.Cut(inner, ":")
	if opens && strings.HasSuffix(trimmed, "}") && (inner == "}" || (hasKey && !strings.ContainsAny(key, ";=({?"))) {
		return "(" + trimmed + ")"
	}
	return source
}

func (f *Frame) bindGlobals(ctx context.Context, evaluate func(string, bool) (gjson.Result, error), globals map[string]any) (unbind func(), err error) {
	binder, err := evaluate(script.PageFunction("bind"), false)
	if err != nil {
		return nil, err
	}
	objectID := binder.Get("result.objectId").Str
	bound, err := f.Session.Call(ctx, "Runtime.callFunctionOn", cdp.Params{
		"objectId": objectID, "functionDeclaration": script.PageFunction("bind"), "arguments": []cdp.Params{{"value": globals}}, "objectGroup": "tabwire-bound",
	})
	return func() {
		undo := bound.Get("result.objectId").Str
		// Calling a function is what serializing it does.
		_ = f.Session.Do(ctx, "Runtime.callFunctionOn", cdp.Params{"objectId": undo, "functionDeclaration": script.PageFunction("serialize")})
		f.Release(undo)
	}, err
}

func valueOf(answer gjson.Result, err error) (json.RawMessage, error) {
	result := answer.Get("result")
	switch thrown := answer.Get("exceptionDetails"); {
	case cdp.DocumentGone(err):
		return nil, replaced()
	case err != nil:
		return nil, err
	case thrown.Exists():
		return nil, fault.New("script_error", "%s", quote.Line(quote.Clip(tab.ExceptionText(thrown), 1000))).
			WithHint("the script ran in the page, and may have done part of its work")
	case result.Get("unserializableValue").Exists():
		return json.RawMessage(result.Get("unserializableValue").Raw), nil
	case result.Get("value").Exists():
		return json.RawMessage(result.Get("value").Raw), nil
	}
	return nil, nil
}
