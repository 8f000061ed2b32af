package chores

import (
	"context"

	"tabwire/refs"
	"tabwire/refs/locator"
)

// OpenMenus rests the pointer on each target in turn, and lets the page answer. Use it within an action.
func OpenMenus(ctx context.Context, page *refs.Page, menus []locator.Locator) error {
	for _, menu := range menus {
		if _, err := page.Hover(ctx, menu, nil); err != nil {
			return err
		}
		if err := page.Settle(ctx); err != nil {
			return err
		}
	}
	return nil
}
