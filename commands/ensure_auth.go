package commands

import (
	"context"
	"net/http"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

// metWall reports whether a navigation ended at something that only a login or a person gets past.
func metWall(result Result) bool {
	return result.Data["auth_wall"] == true || result.Data["challenge"] == true
}

// pastWall has a person log in at an address, and then loads it again.
func (e *Env) pastWall(ctx context.Context, address string, wall Result, load func() (Result, error)) (Result, error) {
	success := SuccessFlags{Challenge: wall.Data["auth_wall"] != true}
	if err := e.logInByPerson(ctx, address, success); fault.Is(err, "no_display") {
		return wall, fault.LoginNeeded("the page needs a person to log in, and %w", err).WithHint("%s", fault.From(err).Hint)
	} else if err != nil {
		return Result{}, err
	}
	result, err := load()
	if metWall(result) {
		return result, fault.LoginNeeded("after the login, %s still asks for one", quote.Line(secret.MaskURL(address))).
			WithHint("tabwire auth URL --success-url PATTERN    # says when the login is over")
	}
	if err == nil {
		result.Text, result.Data["authenticated"] = "logged in\n"+result.Text, true
	}
	return result, err
}

// needsLogin turns a wall into the failure that a step's on_auth_required answers. Other steps may well mean to be
// on a login page.
func (s *Step) needsLogin(result Result, err error) error {
	refused := result.Data["status"] == http.StatusUnauthorized && fault.Is(err, "http_status")
	if s.Renewable && (refused || metWall(result)) {
		return fault.LoginNeeded("the site asks for a login").WithHint("check the playbook that on_auth_required names")
	}
	return err
}
