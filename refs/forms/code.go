package forms

import (
	"context"

	"tabwire/internal/fault"
	"tabwire/refs"
)

// ReadCode completes the state of a code editor, whose value is only the lines that it has drawn. Only selecting all
// of its text makes the editor give that up, so the caret ends up at its end.
func ReadCode(ctx context.Context, page *refs.Page, editor *refs.Element, state *refs.State) error {
	_, err := page.Act(ctx, refs.Acting{}, func() error {
		f, err := fieldOf(ctx, page, editor)
		if err != nil {
			return err
		}
		if err := f.FocusInPlace(ctx); err != nil {
			return err
		}
		now, err := f.editorText(ctx)
		if f.isGone() {
			return fault.New("page_replaced", "the page was replaced meanwhile").WithHint("tabwire snapshot")
		}
		state.Value, state.Secret = &now.Value, state.Secret || f.Secret
		return err
	})
	return err
}
