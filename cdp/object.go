package cdp

import (
	"context"
	_ "embed"

	"github.com/tidwall/gjson"
)

//go:embed js/page/method.js
var methodScript string

// Object is a JavaScript object in a page. It lasts until it is released, or its document or the connection ends.
type Object struct {
	Session *Session
	ID      string // empty for null
}

// Thrown is an exception from a script.
type Thrown struct{ Details gjson.Result }

func (t *Thrown) Error() string { return t.Details.Get("exception.description").Str }

// World returns the execution context for small scripts in a frame, which the page cannot see. An empty policy of
// its own frees it from the page's, in a browser that is new enough.
func (s *Session) World(ctx context.Context, frameID string) (int64, error) {
	world, err := s.CreateWorld(frameID, Params{"worldName": "tabwire-objects", "contentSecurityPolicy": ""}).Wait(ctx)
	return world.Get("executionContextId").Int(), err
}

// NewObject runs a function in a frame's World, and holds the object that it returns.
func (s *Session) NewObject(ctx context.Context, frameID, function string, args ...any) (Object, error) {
	world, err := s.World(ctx, frameID)
	if err != nil {
		return Object{}, err
	}
	return s.NewObjectIn(ctx, world, function, args...)
}

// NewObjectIn is NewObject in any execution context.
func (s *Session) NewObjectIn(ctx context.Context, world int64, function string, args ...any) (Object, error) {
	return s.hold(ctx, s.Send("Runtime.callFunctionOn", Params{"executionContextId": world, "functionDeclaration": function, "arguments": arguments(args)}))
}

// Pass gives the object to a function in its own world, and holds the object that comes back.
func (o Object) Pass(ctx context.Context, function string, args ...any) (Object, error) {
	return o.Session.hold(ctx, o.send(function, false, args))
}

// Get calls a method that returns an object.
func (o Object) Get(ctx context.Context, method string, args ...any) (Object, error) {
	return o.Pass(ctx, methodScript, append([]any{method}, args...)...)
}

// Value is Pass for a function that returns JSON, or a promise of it.
func (o Object) Value(ctx context.Context, function string, args ...any) (gjson.Result, error) {
	result, err := outcome(ctx, o.send(function, true, args))
	return result.Get("value"), err
}

// Call calls a method that returns JSON, or a promise of it.
func (o Object) Call(ctx context.Context, method string, args ...any) (gjson.Result, error) {
	return o.Value(ctx, methodScript, append([]any{method}, args...)...)
}

// Tell calls a method without waiting.
func (o Object) Tell(method string) { o.send(methodScript, true, []any{method}) }

// Release lets the page collect the object.
func (o Object) Release() { o.Session.Send("Runtime.releaseObject", Params{"objectId": o.ID}) }

func (o Object) send(function string, byValue bool, args []any) *Pending {
	return o.Session.Send("Runtime.callFunctionOn", Params{
		"objectId": o.ID, "functionDeclaration": function, "arguments": arguments(append([]any{o}, args...)),
		"awaitPromise": true, "returnByValue": byValue,
	})
}

func (s *Session) hold(ctx context.Context, call *Pending) (Object, error) {
	result, err := outcome(ctx, call)
	return Object{s, result.Get("objectId").Str}, err
}

func outcome(ctx context.Context, call *Pending) (gjson.Result, error) {
	answer, err := call.Wait(ctx)
	if details := answer.Get("exceptionDetails"); details.Exists() {
		return gjson.Result{}, &Thrown{details}
	}
	return answer.Get("result"), err
}

func arguments(args []any) []Params {
	list := make([]Params, len(args))
	for i, arg := range args {
		if object, ok := arg.(Object); ok {
			list[i] = Params{"objectId": object.ID}
		} else {
			list[i] = Params{"value": arg}
		}
	}
	return list
}
