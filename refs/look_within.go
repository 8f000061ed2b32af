package refs

import (
	"context"

	"tabwire/refs/view"
)

// Look makes one attempt at a view of the element's content. Use it within Retry, where the element may leave.
func (e *Element) Look(ctx context.Context, how Looking) (*view.View, error) {
	how.Within = e
	return e.Frame.look(ctx, how)
}
