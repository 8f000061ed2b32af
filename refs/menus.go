package refs

import (
	"context"

	"tabwire/refs/locator"
)

// OpenMenus rests the pointer on each target in turn, and lets the page answer. Use it within an action.
func (p *Page) OpenMenus(ctx context.Context, menus []locator.Locator) error {
	for _, menu := range menus {
		if _, err := p.Hover(ctx, menu, nil); err != nil {
			return err
		}
		if err := p.Settle(ctx); err != nil {
			return err
		}
	}
	return nil
}
