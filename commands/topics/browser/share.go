package browser

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/share"
	"tabwire/cdp/traffic"
	"tabwire/commands/output"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/session"
	"tabwire/session/state"
)

type shareCommand struct {
	Text     []string `arg:"" optional:"" help:"More texts for -m. Each shares the tabs whose URL or title contains it."`
	All      bool     `help:"Share every tab, also those that you open later."`
	ReadOnly bool     `help:"Refuse input, navigation and the caller's scripts."`
}

// sharingData is the first line of --json. Each further one is a share.Activity.
type sharingData struct {
	Tabs     []cdp.Target `json:"tabs"`
	All      bool         `json:"all"`
	ReadOnly bool         `json:"read_only"`
}

func (c *shareCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	texts := slices.Concat(env.Options.Match.List(), c.Text)
	if err := c.check(env, texts); err != nil {
		return verb.Result{}, err
	}
	claim, err := share.NewClaim(ctx, env.Home)
	if err != nil {
		return verb.Result{}, err
	}
	defer claim.Release()

	limit := time.Duration(env.Options.Timeout)
	starting, cancel := context.WithTimeout(ctx, max(cmp.Or(limit, verb.PersonTimeout), verb.ElementTimeout))
	defer cancel()
	env.Pool.OnPrompt = func() { fmt.Fprintln(env.Err, "waiting for you to press Allow in the browser") }
	browser, err := env.Pool.BrowserToShare(starting, env.Options.Choice())
	if err != nil {
		return verb.Result{}, err
	}
	sharing, tabs, err := c.prepare(starting, env, browser, texts)
	if err != nil {
		return verb.Result{}, err
	}
	listener, err := claim.Listen(ctx, cdp.Share{Host: browser.Endpoint.Host(), Headless: sharing.Headless, ReadOnly: c.ReadOnly})
	if err != nil {
		return verb.Result{}, err
	}
	printLine(env, c.announcement(tabs), output.EnvelopeOf(verb.Result{Data: sharingData{tabs, c.All, c.ReadOnly}}, nil))
	if limit > 0 {
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	if err := sharing.Serve(ctx, listener); err != nil {
		return verb.Result{}, err
	}
	return verb.Result{Text: "sharing has ended", Printed: true}, nil
}

func (c *shareCommand) check(env *verb.Env, texts []string) error {
	named := len(texts) > 0 || env.Options.Target != ""
	switch {
	case env.InSequence():
		return fault.New("bad_usage", "share runs until Ctrl-C, so it cannot be a step").WithHint("run it in a terminal of its own")
	case slices.ContainsFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }):
		return fault.EmptyChoice("a text for --match")
	case named == c.All:
		return fault.New("bad_usage", "share takes either -m TEXT, for some tabs, or --all").WithHint("tabwire share -m example.com")
	case len(env.Options.AllowDomains) > 0:
		return fault.New("bad_usage", "share does not hold commands to --allow-domains").
			WithHint("set TABWIRE_ALLOW_DOMAINS where the commands run")
	}
	return nil
}

// prepare returns the share, and the tabs that it starts with.
func (c *shareCommand) prepare(ctx context.Context, env *verb.Env, browser *cdp.Browser, texts []string) (*share.Share, []cdp.Target, error) {
	root, err := browser.Session(ctx)
	if err != nil {
		return nil, nil, err
	}
	tabs, err := browser.Tabs(ctx)
	if err != nil {
		return nil, nil, err
	}
	options := share.Options{All: c.All, ReadOnly: c.ReadOnly, Reading: share.Scripts{}}
	if options.Tabs, err = session.TabsToShare(tabs, env.Options.Choice(), texts); err != nil {
		return nil, nil, err
	}
	if options.Headless, err = browser.Headless(ctx); err != nil {
		return nil, nil, err
	}
	options.OwnTabs, options.OwnContexts = env.Pool.Bookmarks.OpenedThroughShare()
	refs.AddReadingScripts(options.Reading)
	state.AddReadingScripts(options.Reading)
	traffic.AddReadingScripts(options.Reading)
	options.Report = func(activity share.Activity) { printLine(env, describeActivity(activity), activity) }
	sharing, err := share.New(ctx, root, options)
	return sharing, slices.DeleteFunc(tabs, func(tab cdp.Target) bool {
		return !c.All && !slices.Contains(options.Tabs, tab.ID) && !slices.Contains(options.OwnTabs, tab.ID)
	}), err
}

func (c *shareCommand) announcement(tabs []cdp.Target) string {
	text := "sharing " + verb.Counted(len(tabs), "tab")
	if c.All {
		text += " and all that open later"
	}
	if c.ReadOnly {
		text += ", read-only"
	}
	lines := []string{text + ", with commands that use --cdp shared or auto; Ctrl-C ends it"}
	for _, tab := range tabs {
		lines = append(lines, "  "+session.Describe(tab))
	}
	return strings.Join(lines, "\n")
}

func describeActivity(activity share.Activity) string {
	words := []string{activity.Time.Format(time.TimeOnly), quote.Line(quote.Clip(activity.Verb, 40))}
	if activity.Tab != "" {
		words = append(words, session.ShortID(activity.Tab), quote.Line(cmp.Or(activity.Origin, "-")))
	}
	if activity.Refused != "" {
		words = append(words, "refused: "+quote.Line(activity.Refused))
	}
	return strings.Join(words, " ")
}

// printLine lets no failure of the output cut off a command that is being served.
func printLine(env *verb.Env, text string, data any) {
	if printer := output.To(env.Process); env.Options.JSON {
		_ = printer.PrintJSON(data)
	} else {
		_ = printer.PrintText(text, nil)
	}
}
