package navigate

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/commands/act"
	"tabwire/commands/topics/logins"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
)

type gotoCommand struct {
	URL string `arg:"" name:"url" step:"url" help:"A URL, a host or a local file's path."`
	verb.StatusFlag
	EnsureAuth bool `help:"At a login wall or a bot challenge, hand over to a person as auth does."`
}

func (c *gotoCommand) Precheck() error {
	if _, err := tab.Address(c.URL); c.URL != "" && fault.Is(err, "bad_url") {
		return err
	}
	return nil
}

func (c *gotoCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	url, err := act.Destination(env, c.URL)
	if err != nil {
		return verb.Result{}, err
	}
	load := func() (verb.Result, error) {
		ctx, cancel := env.StartClock(ctx, verb.LongClock)
		defer cancel()
		if err := env.UseLiveTabToNavigate(ctx); err != nil {
			return verb.Result{}, err
		}
		return act.Goto(ctx, env, c.StatusFlag, url)
	}
	result, err := load()
	if c.EnsureAuth && result.Report.NeedsPerson() {
		return logins.PastInterstitial(ctx, env, url, result, load)
	}
	return result, err
}

type backCommand struct{ verb.StatusFlag }

func (c *backCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return act.Navigate(ctx, env, c.StatusFlag, func(open *tab.Tab) error { return open.Travel(ctx, -1) })
}

type forwardCommand struct{ verb.StatusFlag }

func (c *forwardCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return act.Navigate(ctx, env, c.StatusFlag, func(open *tab.Tab) error { return open.Travel(ctx, 1) })
}

type reloadCommand struct{ verb.StatusFlag }

func (c *reloadCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return act.Reload(ctx, env, c.StatusFlag)
}
