package logins

import (
	"context"
	"slices"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/session/state"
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
	var last state.Signs
	how, err := untilLoggedIn(ctx, env, func(_ *refs.Page, now state.Signs) (string, bool, error) {
		last = now
		how, sure := now.Unfinished()
		return how, sure, nil
	})
	if err == nil && how != "" {
		err = fault.New("not_logged_in", "the login did not work; the page %s", how).WithHint("tabwire snapshot")
	}
	if err != nil {
		return verb.Result{}, err
	}
	said, data := "the page offers to log out", authCheckData{OffersLogout: last.SignOut}
	if !last.SignOut {
		said = "the page shows no sign of a missing login, and no way to log out"
	}
	return verb.Result{Text: said, Data: data, Value: data}, nil
}
