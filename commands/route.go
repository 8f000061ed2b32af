package commands

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

type routeCommand struct {
	Pattern string `arg:"" name:"pattern" help:"Part of a URL, or one with * for anything, as in '*.png'."`
	Method  string `placeholder:"METHOD" help:"Only requests with this method."`
	Block   bool   `aliases:"abort" help:"Fail the requests."`
	Status  int    `placeholder:"CODE" help:"Answer with this status (default: 200, given a body or header)."`
	MessageFlags
	Remove bool `help:"Drop the routes that have this pattern."`
}

func (c *routeCommand) precheck() error {
	mocks := c.Status != 0 || c.Body != nil || c.BodyFile != "" || len(c.Header) > 0
	switch {
	case c.Pattern == "" || mocks == (c.Block || c.Remove) || (c.Block && c.Remove):
		return fault.Usage("bad_usage", "route takes a pattern and one of --block, --remove, or an answer by --body, --status and --header").
			WithHint(`tabwire batch "route '*.png' --block" reload`)
	case c.Status != 0 && (c.Status < 200 || c.Status > 599):
		return fault.Usage("bad_usage", "%d is not the status of an answer", c.Status).WithHint("use one from 200 to 599")
	}
	_, err := parseHeaders(c.Header)
	return err
}

func (c *routeCommand) Run(ctx context.Context, env *Env) (Result, error) {
	if env.Step == nil && env.deferView == nil {
		return Result{}, fault.Usage("needs_batch", "a route ends with its process, so alone it would do nothing").
			WithHint("tabwire batch %s reload    # or use it in a playbook", quote.Shell("route "+quote.Shell(c.Pattern)+" --block"))
	}
	route, said, err := c.route()
	if err != nil {
		return Result{}, err
	}
	if removed := env.routes.change(env.routeOwner(), route, c.Remove); c.Remove && !removed {
		return Result{}, fault.Failed("no_route", "no route has the pattern %s", quote.Text(c.Pattern)).WithHint("give the pattern as it was set")
	}
	// An open tab gets it now, and any other when a step first uses it.
	if _, err := env.Tab(ctx); err != nil && !fault.Is(err, "no_tab", "tab_closed", "no_browser") {
		return Result{}, err
	}
	return Result{Text: said + " " + quote.Text(c.Pattern), Data: Data{"pattern": c.Pattern}}, nil
}

func (c *routeCommand) route() (route *intercept.Route, said string, err error) {
	if err := c.precheck(); err != nil {
		return nil, "", err
	}
	var mock *intercept.Mock
	switch {
	case c.Remove:
		said = "no longer routing"
	case c.Block:
		said = "blocking"
	default:
		mock = &intercept.Mock{Status: cmp.Or(c.Status, http.StatusOK)}
		mock.Header, mock.Body, err = c.message()
		said = fmt.Sprintf("answering %d to", mock.Status)
	}
	return intercept.NewRoute(c.Pattern, c.Method, mock), said, err
}

// routeTable has the routes of a process. A batch's hold for all its steps. A playbook's are its executor's alone,
// so they end with it, and rows that run side by side do not share them.
type routeTable struct {
	mu      sync.Mutex                         // guards the maps
	byOwner map[*stepExecutor]intercept.Routes // nil stands for the batch
	applied map[*tab.Tab]intercept.Routes
}

func (e *Env) routeOwner() *stepExecutor {
	if e.Step == nil {
		return nil
	}
	return e.Step.executor
}

// change adds a route in place of its like, or removes those with its pattern. It reports whether any went.
func (t *routeTable) change(owner *stepExecutor, route *intercept.Route, remove bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byOwner == nil {
		t.byOwner, t.applied = map[*stepExecutor]intercept.Routes{}, map[*tab.Tab]intercept.Routes{}
	}
	before := t.byOwner[owner]
	kept := slices.DeleteFunc(slices.Clone(before), func(old *intercept.Route) bool {
		return old.Pattern == route.Pattern && (old.Method == route.Method || (remove && route.Method == ""))
	})
	if t.byOwner[owner] = kept; !remove {
		t.byOwner[owner] = append(kept, route)
	}
	return len(kept) < len(before)
}

// apply brings a tab up to date, and costs nothing if it is.
func (t *routeTable) apply(ctx context.Context, owner *stepExecutor, open *tab.Tab) error {
	t.mu.Lock()
	routes := t.byOwner[nil]
	if owner != nil {
		routes = slices.Concat(routes, t.byOwner[owner])
	}
	current := slices.Equal(routes, t.applied[open])
	t.mu.Unlock()
	if current {
		return nil
	}
	err := open.Intercept(ctx, intercept.Rule{Name: "routes", Decide: routes.Decide})
	if err == nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.applied[open] = routes
	}
	return err
}
