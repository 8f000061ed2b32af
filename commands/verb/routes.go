package verb

import (
	"context"
	"slices"

	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
)

// Routes are those that a command may change. A batch's hold for all its steps. A playbook's are its run's alone,
// so they end with it, and rows that run side by side do not share them.
func (e *Env) Routes() *intercept.Routes {
	if e.Step != nil && e.Step.Routes != nil {
		return e.Step.Routes
	}
	return &e.routes
}

// applyRoutes brings a tab up to date, and costs nothing if it is.
func (e *Env) applyRoutes(ctx context.Context, open *tab.Tab) error {
	routes := e.routes
	if own := e.Routes(); own != &e.routes {
		routes = slices.Concat(routes, *own)
	}
	known, _ := e.routed.Load(open)
	if applied, _ := known.(intercept.Routes); slices.Equal(routes, applied) {
		return nil
	}
	err := open.Intercept(ctx, intercept.Rule{Name: "routes", Decide: routes.Decide})
	if err == nil {
		e.routed.Store(open, routes)
	}
	return err
}
