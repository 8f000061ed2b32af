package refs

import (
	"context"

	"tabwire/internal/fault"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

// DefaultBudget is the size of a view unless asked otherwise, in characters.
const DefaultBudget = 10000

const (
	viewOp script.Op[viewArgs, *view.View] = "core.view"
	// StampOp is run by the view itself. It is declared for its types.
	StampOp script.Op[refsArgs, script.None] = "query.stamp"
)

type viewArgs struct {
	Looking
	Within int `json:"within,omitempty"`
}

func (a viewArgs) requests() []script.Request {
	if a.Stamp {
		return []script.Request{{Op: string(StampOp)}}
	}
	return nil
}

// Looking says which view to take.
type Looking struct {
	Changes     bool   `json:"changes,omitempty"`
	Interactive bool   `json:"interactive,omitempty"`
	URLs        bool   `json:"urls,omitempty"`
	Budget      int    `json:"budget,omitempty"` // 0 for no bound
	From        int    `json:"from,omitempty"`
	Find        string `json:"find,omitempty"`
	// AfterAction allows the short cuts of a view that nobody asked for by name: far parts that did not change
	// are not walked again, and a header that the last page had too is not repeated.
	AfterAction bool `json:"reuse,omitempty"`
	// Stamp puts a data-ref attribute on each element that is listed, until the next input.
	Stamp  bool     `json:"stamp,omitempty"`
	Within *Element `json:"-"`
}

// Look takes a view of the page and its frames.
func (p *Page) Look(ctx context.Context, how Looking) (seen *view.View, err error) {
	frame := p.scope
	if how.Within != nil {
		frame = how.Within.Frame
	}
	err = p.Retry(ctx, func() error {
		if seen, err = frame.ownView(ctx, how); err == nil {
			seen, err = p.completeView(ctx, frame, seen, how)
		}
		return err
	})
	return seen, err
}

// completeView adds the frames to a document's own view, and holds the whole to its bounds.
func (p *Page) completeView(ctx context.Context, frame *Frame, seen *view.View, how Looking) (*view.View, error) {
	if err := frame.embedFrames(ctx, seen, how); err != nil {
		return nil, err
	}
	seen.Trim(how.Budget)
	if seen.Changes || how.Within != nil || how.Find != "" || how.From > 0 || seen.Modal || frame != p.main {
		return seen, nil
	}
	return seen, p.remember(ctx, func(state *tabState) error {
		state.Boilerplate = seen.NoteBoilerplate(state.Boilerplate, how.AfterAction)
		return nil
	})
}

// Look makes one attempt at a view of the element's content. Use it within Retry, where the element may leave.
func (e *Element) Look(ctx context.Context, how Looking) (*view.View, error) {
	how.Within = e
	return e.Frame.look(ctx, how)
}

func (f *Frame) look(ctx context.Context, how Looking) (*view.View, error) {
	seen, err := f.ownView(ctx, how)
	if err != nil {
		return nil, err
	}
	return seen, f.embedFrames(ctx, seen, how)
}

func (f *Frame) ownView(ctx context.Context, how Looking) (seen *view.View, err error) {
	args := viewArgs{Looking: how}
	if how.Within != nil {
		args.Within = int(how.Within.Ref)
	}
	take := func() error {
		seen, err = viewOp.Call(ctx, f, args)
		return err
	}
	// Listeners come and go without any mutation, and those of a new document are not known at all.
	switch {
	case !how.AfterAction && !how.Changes:
		err = f.inspectAlongside(ctx, take)
	case !how.AfterAction || !how.Changes || f.uninspected:
		if err = f.inspectAll(ctx, !how.AfterAction); err == nil {
			err = take()
		}
	default:
		err = take()
	}
	return seen, err
}

func (f *Frame) embedFrames(ctx context.Context, seen *view.View, how Looking) error {
	for _, id := range seen.Frames {
		listed := seen.Lists(id)
		if !listed && !seen.Changes {
			continue
		}
		inner := how
		inner.Within, inner.From, inner.Changes = nil, 0, !listed
		child, err := f.Child(ctx, id)
		var content *view.View
		if err == nil {
			content, err = child.look(ctx, inner)
		}
		if err != nil && !Unavailable(ctx, err) {
			return err
		}
		switch {
		case fault.Is(err, "domain_not_allowed"):
			seen.Excuse(id, "is outside the allowed domains")
		case err != nil:
			seen.Excuse(id, "does not answer")
		default:
			seen.Embed(id, content)
		}
	}
	return nil
}
