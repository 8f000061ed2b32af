package watch

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/refs"
	"tabwire/refs/script"
)

// binding is the function by which the script reports. Only the watch's own world has it.
const binding = "tabwireGesture"

const (
	startOp         script.Op[startArgs, script.None]   = "watch.start"
	followChooserOp script.Op[script.None, script.None] = "watch.followChooser"
	fileOp          script.Op[fileArgs, any]            = "watch.file"
	stopOp          script.Op[script.None, *Gesture]    = "watch.stop"
)

type startArgs struct {
	Binding string `json:"binding"`
}

type fileArgs struct {
	Index int `json:"index"`
}

// Gesture is what the script says that a person has begun to do.
type Gesture struct {
	ID int `json:"id"`
	// Amends says that it replaces the one with this id, or takes it back if it has no verb.
	Amends bool `json:"amends,omitempty"`
	// Verb and Keys are those of the command that does the same, without its targets.
	Verb string         `json:"verb"`
	Keys map[string]any `json:"keys,omitempty"`
	// Element tells one element from another within a document.
	Element int        `json:"element,omitempty"`
	Mark    *refs.Mark `json:"mark,omitempty"`
	To      *refs.Mark `json:"to,omitempty"` // where a drag ended
	// Text is what its document said just before.
	Text string `json:"text,omitempty"`
	// Edits says that its field had a value before.
	Edits bool `json:"edits,omitempty"`
	// Held says that the button is still down.
	Held  bool     `json:"held,omitempty"`
	Files []string `json:"files,omitempty"`
	// Lacks says why it cannot become a step, and Remark how its step falls short.
	Lacks  string `json:"lacks,omitempty"`
	Remark string `json:"remark,omitempty"`
}

// source has all that a gesture needs at once: the page cannot be asked to wait while Go sends a bundle.
func source() string {
	var parts []string
	for _, bundle := range []string{script.Core, "record", "selectors", "watch"} {
		parts = append(parts, script.Bundle(bundle))
	}
	request, _ := json.Marshal(rawCall(string(startOp), startArgs{binding}))
	return strings.Join(append(parts, "("+script.PageFunction("dispatch")+")("+string(request)+")"), ";\n")
}

func rawCall(op string, args any) cdp.Params { return cdp.Params{"op": op, "args": args, "raw": true} }

// document is the watch's world in one document.
type document struct {
	session *cdp.Session
	context int64
}

func (d document) is(other document) bool {
	return d.session != nil && other.session != nil && d.session.ID() == other.session.ID() && d.context == other.context
}

func (d document) send(op string, args any, nodes ...string) *cdp.Pending {
	arguments := []cdp.Params{{"value": rawCall(op, args)}}
	for _, node := range nodes {
		arguments = append(arguments, cdp.Params{"objectId": node})
	}
	return d.session.Send("Runtime.callFunctionOn", cdp.Params{
		"functionDeclaration": script.PageFunction("dispatch"), "executionContextId": d.context, "arguments": arguments,
	})
}

// followChooser has the script listen to the input that a file chooser is for.
func (d document) followChooser(ctx context.Context, opened gjson.Result) {
	node, err := d.session.Call(ctx, "DOM.resolveNode", cdp.Params{"backendNodeId": opened.Get("backendNodeId").Int(), "executionContextId": d.context})
	if err == nil {
		d.send(string(followChooserOp), nil, node.Get("object.objectId").Str)
	}
}

// pathOf is "" if the document has gone.
func (d document) pathOf(ctx context.Context, index int) string {
	file, _ := d.send(string(fileOp), fileArgs{index}).Wait(ctx)
	info, _ := d.session.Call(ctx, "DOM.getFileInfo", cdp.Params{"objectId": file.Get("result.objectId").Str})
	return info.Get("path").Str
}
