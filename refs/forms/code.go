package forms

import (
	"context"

	"tabwire/internal/fault"
	"tabwire/refs"
)

// Code returns the whole text of a code editor. Only selecting it all makes the editor give that up, so the caret
// ends up at its end.
func Code(ctx context.Context, page *refs.Page, editor *refs.Element) (string, error) {
	var now reading
	_, err := page.Act(ctx, refs.Acting{}, func() error {
		f, err := fieldOf(ctx, page, editor)
		if err == nil {
			err = f.Call(ctx, "focus", nil, nil)
		}
		if err == nil {
			now, err = f.editorText(ctx)
		}
		if err == nil && f.Secret {
			return fault.Failed("secret", "%s holds a secret, which is never shown", f.Label()).WithHint("tabwire fill %s ''    # empties it", f.Ref)
		}
		return err
	})
	return now.Value, err
}
