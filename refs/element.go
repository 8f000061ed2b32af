package refs

import (
	"context"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

// Element is an element that was found, as it was then.
type Element struct {
	view.Control
	Frame   *Frame `json:"-"`
	Visible bool   `json:"-"`
	// At is the point in its frame by which it was named, if it was.
	At *tab.Point `json:"-"`

	mark *Mark
}

// RunOnElement is how an op of package script reaches the element.
func (e *Element) RunOnElement(ctx context.Context, request script.Request, result any) error {
	request.Ref = int(e.Ref)
	return e.Frame.RunInDocument(ctx, request, result)
}

const nodeOp script.ElementOp[script.None, any] = "core.node"

// Object is the element as the protocol knows it. It is held until the connection ends or it is released.
func (e *Element) Object(ctx context.Context) (cdp.Object, error) {
	node, err := e.Frame.invoke(ctx, call{Request: script.Request{Op: string(nodeOp), Ref: int(e.Ref)}, Raw: true}, nil)
	return cdp.Object{Session: e.Frame.Session, ID: node.Get("objectId").Str}, err
}
