package logins

import (
	"context"
	"fmt"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/login"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/session"
	"tabwire/session/state"
)

// logInByPerson has a person log in, and leaves the command's tab where they ended, with their login.
func logInByPerson(ctx context.Context, env *verb.Env, address string, success SuccessFlags) error {
	opening, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	if err := env.UseLiveTab(opening); err != nil {
		return err
	}
	headless, err := env.Handle.Tab.Browser.Headless(opening)
	if err != nil {
		return err
	}
	if !headless {
		landed, err := handOver(ctx, env, address, success)
		if err == nil && !success.isEnough() && !landed.SignOut {
			return confirmHandover(ctx, env, landed, success, 0)
		}
		return err
	}
	made, landed, err := logInBeside(ctx, env, address, success)
	if err != nil {
		return err
	}
	status, err := enterLogin(ctx, env, made, landed.URL)
	if err == nil {
		err = confirmHandover(ctx, env, landed, success, status)
	}
	if fault.Is(err, "auth_required") {
		return fault.From(err).WithHint("tabwire quit && tabwire launch --headed    # then run this again; the site may refuse a headless browser")
	}
	return err
}

// confirmHandover checks the page at which the person ended, as the command's tab now shows it.
func confirmHandover(ctx context.Context, env *verb.Env, landed login.Signs, success SuccessFlags, status int) error {
	ended, err := judgeLogin(ctx, env, state.Renewal{CheckURL: landed.URL, CheckSelector: success.SuccessSelector, Signs: landed}, status)
	switch {
	case ended != "":
		return fault.New("auth_required", "the person logged in, but now %s", ended).WithHint("run the command again")
	case fault.Is(err, "unconfirmed") && success.isEnough():
		return nil
	case fault.Is(err, "unconfirmed"):
		return fault.New("unconfirmed", "the login form has gone, but the page shows no sign of who is logged in").
			WithHint("tabwire snapshot    # --success-url or --success-selector says how to tell")
	}
	return err
}

// logInBeside shows a second browser for the time of the login. Restarting the headless one with a window would
// cost every session its tab and its session cookies.
func logInBeside(ctx context.Context, env *verb.Env, address string, success SuccessFlags) (*state.Login, login.Signs, error) {
	opening, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	window, closeWindow, err := env.Pool.OpenWindow(opening, *env.Handle)
	if fault.Is(err, "no_display") {
		err = fault.New("no_display", "there is no display to show a login window on").
			WithHint("tabwire replay login --var url=%s --var user=NAME    # reads TABWIRE_PASSWORD; or log in where there is a screen, then state export and state import",
				quote.Shell(secret.MaskURL(address)))
	}
	if err != nil {
		return nil, login.Signs{}, err
	}
	defer closeWindow()
	beside := env.WithoutTab()
	beside.Handle = &window
	landed, err := handOver(ctx, beside, address, success)
	if err != nil {
		return nil, landed, err
	}
	capturing, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	history := env.Pool.Bookmarks.History(window.Tab.ID)
	if history.Posted(landed.URL) || secret.MaskURL(landed.URL) != landed.URL {
		landed = login.Signs{URL: origin.Of(landed.URL) + "/", Wall: true, SignIn: true}
	}
	made, _, err := state.Capture(capturing, window.Tab, history.Origins, false)
	return made, landed, err
}

// handOver shows the command's tab at an address, and waits until the person has logged in.
func handOver(ctx context.Context, env *verb.Env, address string, success SuccessFlags) (landed login.Signs, err error) {
	opening, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	open := env.Handle.Tab
	if err := open.Raise(opening); err != nil {
		return landed, err
	}
	if _, err := visit(opening, env, address, nil); err != nil {
		return landed, err
	}
	stopFollowing := open.FollowPerson()
	fmt.Fprintln(env.Err, env.Secrets.Redact("log in at "+quote.Line(secret.MaskURL(address))+" in the browser's window"))
	landed, err = success.await(ctx, env, address)
	visits := stopFollowing()
	visits.Add(landed.URL)
	if err != nil {
		return landed, err
	}
	return landed, env.Pool.Bookmarks.ExtendHistory(open.ID, session.History{Visits: visits})
}

// PastInterstitial has a person log in at an address, and then loads it again.
func PastInterstitial(ctx context.Context, env *verb.Env, address string, wall verb.Result, load func() (verb.Result, error)) (verb.Result, error) {
	success := SuccessFlags{Challenge: !wall.Report.Login}
	if err := logInByPerson(ctx, env, address, success); fault.Is(err, "no_display") {
		return wall, fault.New("auth_required", "the page needs a person to log in, and %w", err).WithHint("%s", fault.From(err).Hint)
	} else if err != nil {
		return verb.Result{}, err
	}
	result, err := load()
	if result.Report.NeedsPerson() {
		return result, fault.New("auth_required", "after the login, %s still asks for one", quote.Line(secret.MaskURL(address))).
			WithHint("tabwire auth URL --success-url PATTERN    # says when the login is over")
	}
	if err == nil {
		result.Text, result.Data = "logged in\n"+result.Text, authData{Authenticated: true}
	}
	return result, err
}
