package network

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"tabwire/cdp/tab"
	"tabwire/cdp/traffic"
	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/outfile"
	"tabwire/internal/version"
	"tabwire/internal/waits"
	"tabwire/refs"
)

type networkCommand struct {
	Reload bool   `help:"Reload the page, and list its requests."`
	Click  string `placeholder:"TARGET" step:"selector" help:"Click this, and list the requests that follow."`
	verb.Narrowing
	Nav     string        `placeholder:"URL" step:"url" help:"Go to this URL, and list its requests."`
	For     verb.Duration `placeholder:"DURATION" help:"Listen for this long, alone or after one of the above, and show WebSocket and event-stream messages too."`
	Filter  string        `placeholder:"TEXT" help:"Keep the requests whose URL contains this, or whose method or type it is."`
	Headers bool          `help:"Show the headers."`
	Body    bool          `help:"Show the bodies of pages and data; with --filter, of all that match."`
	HAR     string        `name:"har" step:"path" placeholder:"PATH" help:"Also write the requests, with headers and bodies, to this file."`
	Reveal  bool          `help:"Show cookies, tokens, card numbers and other credentials, which are otherwise masked."`
	All     bool          `help:"Lift the bounds on the text."`
}

// trigger is what makes the page send requests.
type trigger func(context.Context, *verb.Env) (verb.Result, error)

func (c *networkCommand) Precheck() error {
	_, err := c.trigger()
	return err
}

// trigger returns nil if there is none.
func (c *networkCommand) trigger() (trigger, error) {
	switch {
	case (c.Reload && c.Click+c.Nav != "") || (c.Click != "" && c.Nav != ""):
		return nil, fault.New("bad_usage", "network takes one of --reload, --click and --nav").WithHint("tabwire network --reload")
	case c.Reload:
		return func(ctx context.Context, env *verb.Env) (verb.Result, error) {
			return act.Reload(ctx, env, verb.StatusFlag{})
		}, nil
	case c.Nav != "":
		_, err := tab.Address(c.Nav)
		return func(ctx context.Context, env *verb.Env) (verb.Result, error) {
			url, err := act.Destination(env, c.Nav)
			if err != nil {
				return verb.Result{}, err
			}
			return act.Goto(ctx, env, verb.StatusFlag{}, url)
		}, err
	case c.Click != "":
		target, err := c.Locate(c.Click)
		return func(ctx context.Context, env *verb.Env) (verb.Result, error) {
			return act.ClickQuietly(ctx, env, target)
		}, err
	case c.For == 0 && (c.Headers || c.Body || c.HAR != ""):
		return nil, fault.New("bad_usage", "the browser keeps no headers or bodies of past requests").WithHint("add --reload, --click TARGET, --nav URL or --for 5s")
	}
	return nil, nil
}

func (c *networkCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	start, err := c.trigger()
	if err != nil {
		return verb.Result{}, err
	}
	if c.For > 0 {
		env.Options.Timeout = c.For + cmp.Or(env.Options.Timeout, verb.Duration(verb.LongTimeout))
	}
	ctx, cancel := env.StartClock(ctx, verb.ElementClock)
	defer cancel()
	if start == nil && c.For == 0 {
		return c.past(ctx, env)
	}
	var archive *outfile.Destination
	if c.HAR != "" {
		if archive, err = outfile.Prepare(c.HAR); err != nil {
			return verb.Result{}, err
		}
		defer archive.Close()
	}
	recorder, err := c.record(ctx, env, start != nil)
	if err != nil {
		return verb.Result{}, err
	}
	// A trigger that fails is reported with the requests, which often say why.
	failure := c.watch(ctx, env, start, recorder)
	exchanges, dropped := recorder.Finish(ctx)
	if failure != nil && len(exchanges) == 0 {
		return verb.Result{}, failure
	}
	result, data := c.listing(exchanges, dropped)
	if archive != nil {
		var saved outfile.Saved
		if saved, err = writeHAR(env, archive, exchanges); err == nil {
			result.Text, data.HAR = result.Text+"\n"+verb.Saved(saved).Text, saved.Path
		}
	}
	return result, cmp.Or(failure, err)
}

func (c *networkCommand) record(ctx context.Context, env *verb.Env, acts bool) (*traffic.Recorder, error) {
	if acts {
		env.WillAct()
	}
	if c.Nav != "" {
		if err := env.UseLiveTab(ctx); err != nil {
			return nil, err
		}
	}
	handle, err := env.Tab(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, verb.ElementTimeout)
	defer cancel()
	options := traffic.Options{Keep: c.keeps, Messages: c.For > 0}
	if c.Body || c.HAR != "" {
		options.Bodies = func(e *traffic.Exchange) bool { return c.HAR != "" || c.showsBody(e) }
	}
	if options.Messages && c.Nav == "" && !c.Reload {
		page, err := env.Page(ctx)
		if err == nil {
			options.Earlier, err = page.StoredRequests(ctx)
		}
		if err != nil && !refs.Replaced(err) {
			return nil, err
		}
	}
	return traffic.Record(ctx, handle.Tab, options)
}

func (c *networkCommand) watch(ctx context.Context, env *verb.Env, start trigger, recorder *traffic.Recorder) error {
	if start != nil {
		env.Options.Quiet = true
		// An error status is one of the things that were asked for.
		if _, err := start(ctx, env); err != nil && !fault.Is(err, "http_status") {
			return err
		}
	}
	if c.For == 0 {
		recorder.Drain(ctx, min(waits.Assets, time.Until(env.Deadline)))
		return nil
	}
	select {
	case <-time.After(time.Duration(c.For)):
		// A link that has stalled is as silent as a quiet page.
		asking, cancel := context.WithTimeout(ctx, verb.ElementTimeout)
		defer cancel()
		open := env.Handle.Tab
		return cmp.Or(open.Browser.BlameLink(asking, open.Session, open.Ping(asking)), open.Err())
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *networkCommand) past(ctx context.Context, env *verb.Env) (verb.Result, error) {
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	exchanges, incomplete, err := page.Requests(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	exchanges = slices.DeleteFunc(exchanges, func(e *traffic.Exchange) bool { return !c.keeps(e) })
	result, data := c.listing(exchanges, 0)
	if data.Incomplete = incomplete; incomplete {
		result.Text += "\nthe page's record is full, so some requests are missing; --reload shows all"
	}
	if slices.ContainsFunc(exchanges, func(e *traffic.Exchange) bool { return e.Method == "" }) {
		result.Text += "\n?: made while no action ran, so the method is unknown; --reload or --for shows it"
	}
	return result, nil
}

// keeps does not rule out a socket whose URL is unknown.
func (c *networkCommand) keeps(e *traffic.Exchange) bool {
	return e.URL == "" || strings.Contains(strings.ToLower(e.URL), strings.ToLower(c.Filter)) || strings.EqualFold(e.Method, c.Filter) || strings.EqualFold(e.Type, c.Filter)
}

func (c *networkCommand) showsBody(e *traffic.Exchange) bool {
	return c.Body && (c.Filter != "" || !e.IsAsset())
}

func writeHAR(env *verb.Env, archive *outfile.Destination, exchanges []*traffic.Exchange) (outfile.Saved, error) {
	text, err := traffic.HAR(exchanges, version.Number)
	if err != nil {
		return outfile.Saved{}, err
	}
	return archive.Save("network.har", bytes.NewReader(env.Secrets.RedactJSON(text)))
}
