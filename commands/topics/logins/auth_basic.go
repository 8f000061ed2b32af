package logins

import (
	"context"
	"net/http"
	"sync/atomic"

	"tabwire/cdp/intercept"
	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
)

type authBasicCommand struct {
	URL    string `arg:"" name:"url" step:"url" help:"A page behind HTTP authentication."`
	User   string `required:"" placeholder:"NAME" help:"The user's name."`
	Secret string `required:"" step:"secret" placeholder:"REF" help:"The password, by reference."`
}

// Run answers the server's challenge once. The browser then keeps the answer for that site until it ends.
func (c *authBasicCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	address, err := webAddress(c.URL)
	if err == nil {
		err = env.MaySendTo(address)
	}
	if err != nil {
		return verb.Result{}, err
	}
	password, err := env.Secret(ctx, c.Secret)
	if err != nil {
		return verb.Result{}, err
	}
	env.UseSecret(password)
	if err := env.UseLiveTab(ctx); err != nil {
		return verb.Result{}, err
	}
	var answered atomic.Bool
	rule := intercept.Rule{
		Name: "http-authentication", Type: intercept.Document,
		Decide: func(intercept.Request) intercept.Decision { return intercept.Decision{} },
		Credentials: func(challenger string) *intercept.Credentials {
			// A second challenge means that the answer was wrong.
			if origin.Of(challenger) != origin.Of(address) || answered.Swap(true) {
				return nil
			}
			return &intercept.Credentials{User: c.User, Password: password}
		},
	}
	if err := env.Handle.Tab.Intercept(ctx, rule); err != nil {
		return verb.Result{}, err
	}
	defer env.Handle.Tab.Interceptor().Remove(rule.Name)
	result, err := act.Goto(ctx, env, verb.StatusFlag{}, address)
	if result.Report.Status != http.StatusUnauthorized {
		return result, err
	}
	if !answered.Load() {
		return result, fault.New("auth_required", "no HTTP challenge came from %s, so the password was not sent", origin.Of(address)).
			WithHint("name the site that asks, or use tabwire auth URL for a login form")
	}
	return result, fault.New("auth_required", "the server refused the password of %s", quote.Text(c.User)).WithHint("check the user and the secret")
}
