package refs

import (
	"context"

	"tabwire/cdp"
	"tabwire/internal/waits"
	"tabwire/refs/script"
)

// untappedOp returns a node, and so goes through invoke. It brings the times along, which spares all other pages them.
const untappedOp script.Op[waits.TerminalTimes, any] = "terminal.untapped"

// tapTerminal lets the script read a terminal's buffer, which only the page's own world can reach. Where the
// browser refuses a step, the script goes by what the terminal has drawn.
func (f *Frame) tapTerminal(ctx context.Context) error {
	defer f.Session.Send("Runtime.releaseObjectGroup", cdp.Params{"objectGroup": nodeGroup})
	node, err := f.invoke(ctx, call{Request: script.Request{Op: string(untappedOp), Args: waits.InTerminal()}, Raw: true}, cdp.Params{
		"objectGroup": nodeGroup, "serializationOptions": cdp.Params{"serialization": "deep"},
	})
	if err != nil {
		return err
	}
	objects, err := f.resolve(ctx, []int64{node.Get("deepSerializedValue.value.backendNodeId").Int()}, cdp.Params{"objectGroup": nodeGroup})
	if err != nil || objects[0] == "" {
		return err
	}
	closures, err := f.closuresOfListeners(ctx, objects[0])
	if err == nil {
		_, err = f.await(ctx, f.Session.Send("Runtime.callFunctionOn", cdp.Params{
			"objectId": objects[0], "functionDeclaration": script.PageFunction("terminal"), "silent": true,
			"arguments": append([]cdp.Params{{"objectId": objects[0]}}, closures...),
		}))
	}
	if cdp.Refused(err) {
		return nil
	}
	return err
}

// closuresOfListeners returns, as arguments for a call, the scopes of each listener on an element.
func (f *Frame) closuresOfListeners(ctx context.Context, element string) ([]cdp.Params, error) {
	answer, err := f.await(ctx, f.Session.Send("DOMDebugger.getEventListeners", cdp.Params{"objectId": element}))
	if err != nil {
		return nil, err
	}
	var asked []*cdp.Pending
	for _, handler := range answer.Get("listeners.#.handler.objectId").Array() {
		asked = append(asked, f.Session.Send("Runtime.getProperties", cdp.Params{"objectId": handler.Str, "ownProperties": true}))
	}
	closures := []cdp.Params{}
	for _, pending := range asked {
		properties, err := f.await(ctx, pending)
		if err != nil {
			return nil, err
		}
		if scopes := properties.Get(`internalProperties.#(name=="[[Scopes]]").value.objectId`); scopes.Exists() {
			closures = append(closures, cdp.Params{"objectId": scopes.Str})
		}
	}
	return closures, nil
}
