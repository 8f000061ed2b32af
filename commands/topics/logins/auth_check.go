package logins

import (
	"context"
	"slices"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/lexicon"
	"tabwire/internal/login"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/interstitial"
)

type authCheckCommand struct {
	Via string `step:"url" placeholder:"URL" help:"Also fail unless the tab's last navigation passed through this site, as single sign-on does."`
}

func (c *authCheckCommand) checkVia(ctx context.Context, env *verb.Env) error {
	if c.Via == "" {
		return nil
	}
	address, err := webAddress(c.Via)
	if err != nil {
		return err
	}
	handle, err := env.Tab(ctx)
	if err != nil {
		return err
	}
	info, err := handle.Tab.Info(ctx)
	way := env.Pool.Bookmarks.LastRoute(handle.Tab.ID)
	if err != nil || (slices.Contains(way, origin.Of(address)) && slices.Contains(way, origin.Of(info.URL))) {
		return err
	}
	return fault.New("not_logged_in", "the tab was not seen to come here by way of %s", quote.Line(origin.Of(address))).
		WithHint("start the login on the site first, or check for something that only its logged-in page shows")
}

type authCheckData struct {
	OffersLogout bool `json:"offers_logout"`
}

func (c *authCheckCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if err := c.checkVia(ctx, env); err != nil {
		return verb.Result{}, err
	}
	verdict, now, err := awaitVerdict(ctx, env, func(_ *refs.Page, now interstitial.Login) (login.Verdict, error) { return now.Signs.Verdict(), nil })
	switch {
	case err != nil:
		return verb.Result{}, err
	case verdict.Answer == login.No:
		return verb.Result{}, fault.New("not_logged_in", "the login did not work; the page %s", verdict.How).WithHint("tabwire snapshot")
	case verdict.Answer == login.Unknown:
		return verb.Result{}, fault.New("unconfirmed", "the page %s%s", verdict.How, lexicon.Caveat(now.Language)).
			WithHint("tabwire assert TARGET    # with something that only its logged-in page shows; a built-in playbook takes it as --var success=TARGET")
	}
	data := authCheckData{OffersLogout: true}
	return verb.Result{Text: "the page " + verdict.How, Data: data, Value: data}, nil
}
