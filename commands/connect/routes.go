package connect

import (
	"context"
	"slices"

	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
)

// route brings a tab up to date, and costs nothing if it is.
func (t *Tabs) route(ctx context.Context, open *tab.Tab, routes intercept.Routes) error {
	known, _ := t.routed.Load(open)
	if applied, _ := known.(intercept.Routes); slices.Equal(routes, applied) {
		return nil
	}
	err := open.Intercept(ctx, intercept.Rule{Name: "routes", Decide: routes.Decide})
	if err == nil {
		t.routed.Store(open, routes)
	}
	return err
}
