package logins

import (
	"context"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

// PastWall has a person log in at an address, and then loads it again.
func PastWall(ctx context.Context, env *verb.Env, address string, wall verb.Result, load func() (verb.Result, error)) (verb.Result, error) {
	success := SuccessFlags{Challenge: wall.Data["auth_wall"] != true}
	if err := logInByPerson(ctx, env, address, success); fault.Is(err, "no_display") {
		return wall, fault.LoginNeeded("the page needs a person to log in, and %w", err).WithHint("%s", fault.From(err).Hint)
	} else if err != nil {
		return verb.Result{}, err
	}
	result, err := load()
	if verb.MetWall(result) {
		return result, fault.LoginNeeded("after the login, %s still asks for one", quote.Line(secret.MaskURL(address))).
			WithHint("tabwire auth URL --success-url PATTERN    # says when the login is over")
	}
	if err == nil {
		result.Text, result.Data["authenticated"] = "logged in\n"+result.Text, true
	}
	return result, err
}
