package refs

import (
	"context"
	"encoding/json"
	"maps"

	"tabwire/cdp/tab"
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

// Call runs an op that takes this element as its ref argument.
func (e *Element) Call(ctx context.Context, op string, args Args, result any) error {
	if known := e.Frame.page.next; known != nil && known.answer != nil {
		e.Frame.page.next = nil
		if known.Op == op && known.ref == e.Ref {
			return json.Unmarshal(known.answer, result)
		}
	}
	return e.Frame.Call(ctx, op, e.withRef(args), result)
}

// SettleAndCall is the frame's, for an op that takes this element.
func (e *Element) SettleAndCall(ctx context.Context, op string, args Args, result any) error {
	return e.Frame.SettleAndCall(ctx, op, e.withRef(args), result)
}

func (e *Element) withRef(args Args) Args {
	all := Args{"ref": int(e.Ref)}
	maps.Copy(all, args)
	return all
}

// foresight is the call that will follow a search, and its answer if the search could bring that along.
type foresight struct {
	Op   string `json:"op"`
	Args Args   `json:"args"`

	ref    view.Ref
	answer json.RawMessage
}

// Foresee says which op will be called first on the element that the next search finds, to save a round trip.
// The op must have a result, and must not change the page.
func (p *Page) Foresee(op string, args Args) { p.next = &foresight{Op: op, Args: args} }
