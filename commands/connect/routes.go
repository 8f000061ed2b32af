package connect

import (
	"context"
	"slices"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
)

// routed is what a tab was last given.
type routed struct {
	routes        intercept.Routes
	stopFollowing func()
}

// route brings a tab up to date, and costs nothing if it is.
func (t *Tabs) route(ctx context.Context, open *tab.Tab, routes intercept.Routes) error {
	known, _ := t.routed.Load(open)
	applied, _ := known.(routed)
	if slices.Equal(routes, applied.routes) {
		return nil
	}
	if err := open.Intercept(ctx, intercept.Rule{Name: "routes", Decide: routes.Decide}); err != nil {
		return err
	}
	// What a page takes from its memory cache is no request, and would pass the routes by.
	stop, err := open.Follow(ctx, func(session *cdp.Session) *cdp.Pending {
		return session.Send("Network.setCacheDisabled", cdp.Params{"cacheDisabled": len(routes) > 0})
	})
	if err != nil {
		return err
	}
	if applied.stopFollowing != nil {
		applied.stopFollowing()
	}
	t.routed.Store(open, routed{routes, stop})
	return nil
}
