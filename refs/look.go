package refs

import (
	"context"

	"tabwire/internal/fault"
	"tabwire/refs/view"
)

// DefaultBudget is the size of a view unless asked otherwise, in characters.
const DefaultBudget = 10000

// Looking says which view to take. It is the script's ViewRequest.
type Looking struct {
	Changes     bool   `json:"changes,omitempty"`
	Interactive bool   `json:"interactive,omitempty"`
	URLs        bool   `json:"urls,omitempty"`
	Budget      int    `json:"budget,omitempty"` // 0 for no bound
	From        int    `json:"from,omitempty"`
	Find        string `json:"find,omitempty"`
	// AfterAction allows the short cuts of a view that nobody asked for by name: far parts that did not change
	// are not walked again, and a header that the last page had too is not repeated.
	AfterAction bool     `json:"reuse,omitempty"`
	Within      *Element `json:"-"`
}

// Look takes a view of the page and its frames.
func (p *Page) Look(ctx context.Context, how Looking) (seen *view.View, err error) {
	frame := p.scope
	if how.Within != nil {
		frame = how.Within.Frame
	}
	err = p.Retry(ctx, func() error {
		seen, err = frame.look(ctx, how)
		return err
	})
	if err != nil {
		return nil, err
	}
	seen.Trim(how.Budget)
	if seen.Changes || how.Within != nil || how.Find != "" || how.From > 0 || seen.Modal || frame != p.main {
		return seen, nil
	}
	return seen, p.remember(ctx, func(state *memory) error {
		state.Furniture = seen.NoteFurniture(state.Furniture, how.AfterAction)
		return nil
	})
}

// Look makes one attempt at a view of the element's content. Use it within Retry, where the element may leave.
func (e *Element) Look(ctx context.Context, how Looking) (*view.View, error) {
	how.Within = e
	return e.Frame.look(ctx, how)
}

func (f *Frame) look(ctx context.Context, how Looking) (seen *view.View, err error) {
	args := struct {
		Looking
		Within int `json:"within,omitempty"`
	}{Looking: how}
	if how.Within != nil {
		args.Within = int(how.Within.Ref)
	}
	request := call{Op: "view", Args: args}
	if !how.AfterAction {
		// Listeners come and go without any mutation.
		if request.Inspection, err = f.inspect(ctx, true); err != nil {
			return nil, err
		}
	}
	seen = &view.View{}
	if err := f.callNumbered(ctx, request, seen); err != nil {
		return nil, err
	}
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
			return nil, err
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
	return seen, nil
}
