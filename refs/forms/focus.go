package forms

import (
	"context"

	"tabwire/refs"
	"tabwire/refs/locator"
)

// Focus focuses the field that a target stands for, or else the element itself.
func Focus(ctx context.Context, page *refs.Page, target locator.Locator) (Done, error) {
	return with(ctx, page, target, fieldArgs{}, func(f *field) (Done, error) {
		if _, err := f.element(f.Face).Reach(ctx, refs.Aim{}); err != nil {
			return Done{}, err
		}
		if err := f.FocusInPlace(ctx); err != nil {
			return Done{}, err
		}
		err := page.Tab.KeepFocus(ctx)
		if err == nil {
			err = page.Settle(ctx)
		}
		if err == nil {
			err = keepsFocusOp.Do(ctx, f, nil)
		}
		return f.done(), err
	})
}
