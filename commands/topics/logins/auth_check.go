package logins

import (
	"context"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/session/state"
)

type authCheckCommand struct{}

func (*authCheckCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	var last state.Signs
	how, err := untilLoggedIn(ctx, env, func(_ *refs.Page, now state.Signs) (string, bool, error) {
		last = now
		how, sure := now.Unfinished()
		return how, sure, nil
	})
	if err == nil && how != "" {
		err = fault.Failed("not_logged_in", "the login did not work; the page %s", how).WithHint("tabwire snapshot")
	}
	if err != nil {
		return verb.Result{}, err
	}
	said, data := "the page offers to log out", verb.Data{"offers_logout": last.SignOut}
	if !last.SignOut {
		said = "the page shows no sign of a missing login, and no way to log out"
	}
	return verb.Result{Text: said, Data: data, Value: data}, nil
}
