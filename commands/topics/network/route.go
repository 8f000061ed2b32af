package network

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"tabwire/cdp/intercept"
	"tabwire/cdp/request"
	"tabwire/commands/verb"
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

func (c *routeCommand) Precheck() error {
	mocks := c.Status != 0 || c.Body != nil || c.BodyFile != "" || len(c.Header) > 0
	switch {
	case c.Pattern == "" || mocks == (c.Block || c.Remove) || (c.Block && c.Remove):
		return fault.New("bad_usage", "route takes a pattern and one of --block, --remove, or an answer by --body, --status and --header").
			WithHint(`tabwire batch "route '*.png' --block" reload`)
	case c.Status != 0 && (c.Status < 200 || c.Status > 599):
		return fault.New("bad_usage", "%d is not the status of an answer", c.Status).WithHint("use one from 200 to 599")
	}
	_, err := request.ParseHeaders(c.Header)
	return err
}

type routeData struct {
	Pattern string `json:"pattern"`
}

func (c *routeCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if !env.InSequence() {
		return verb.Result{}, fault.New("needs_batch", "a route ends with its process, so alone it would do nothing").
			WithHint("tabwire batch %s reload    # or use it in a playbook", quote.Shell("route "+quote.Shell(c.Pattern)+" --block"))
	}
	route, said, err := c.route()
	if err != nil {
		return verb.Result{}, err
	}
	if removed := c.change(env.Routes(), route); c.Remove && !removed {
		return verb.Result{}, fault.New("no_route", "no route has the pattern %s", quote.Text(c.Pattern)).WithHint("give the pattern as it was set")
	}
	// An open tab gets it now, and any other when a step first uses it.
	if _, err := env.Tab(ctx); err != nil && !fault.Is(err, "no_tab", "tab_closed", "no_browser") {
		return verb.Result{}, err
	}
	return verb.Result{Text: said + " " + quote.Text(c.Pattern), Data: routeData{Pattern: c.Pattern}}, nil
}

func (c *routeCommand) route() (route *intercept.Route, said string, err error) {
	if err := c.Precheck(); err != nil {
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

// change adds a route in place of its like, or removes those with its pattern. It reports whether any went.
// A tab may be reading the old list, so that is left as it is.
func (c *routeCommand) change(routes *intercept.Routes, route *intercept.Route) bool {
	before := *routes
	*routes = slices.DeleteFunc(slices.Clone(before), func(old *intercept.Route) bool {
		return old.Pattern == route.Pattern && (old.Method == route.Method || (c.Remove && route.Method == ""))
	})
	removed := len(*routes) < len(before)
	if !c.Remove {
		*routes = append(*routes, route)
	}
	return removed
}
