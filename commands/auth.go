package commands

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/session"
	"tabwire/session/state"
)

type authCommand struct {
	URL string `arg:"" name:"url" step:"url" help:"The page to log in at."`
	SuccessFlags
	Save string `placeholder:"NAME" help:"Save the login under this name."`
}

func (c *authCommand) Run(ctx context.Context, env *Env) (Result, error) {
	address, err := webAddress(c.URL)
	if err == nil {
		err = cmp.Or(c.check(), env.allowed.Check(address), env.MaySendTo(address))
	}
	var saving *saving
	if err == nil && c.Save != "" {
		save := stateSaveCommand{StateArg: StateArg{c.Save}, RenewalFlags: RenewalFlags{CheckSelector: c.SuccessSelector}}
		saving, err = save.prepare(ctx, env)
	}
	if err == nil {
		err = env.logInByPerson(ctx, address, c.SuccessFlags)
	}
	if err != nil {
		return Result{}, err
	}
	said, data := "logged in", Data{"authenticated": true}
	if saving != nil {
		saved, err := saving.run(ctx, env)
		if err != nil {
			return Result{Text: said, Data: data}, err
		}
		said, data["state"] = said+"\n"+saved.Text, c.Save
		maps.Copy(data, saved.Data)
	}
	return env.showing(ctx, said, data), nil
}

func webAddress(typed string) (string, error) {
	address, err := tab.Address(typed)
	if err == nil && origin.Of(address) == "" {
		err = fault.Usage("bad_url", "%s is not a site to log in to", quote.Text(typed)).WithHint("give an http or https URL")
	}
	return address, err
}

// logInByPerson has a person log in, and leaves the command's tab where they ended, with their login.
func (e *Env) logInByPerson(ctx context.Context, address string, success SuccessFlags) error {
	opening, cancel := e.StartClock(ctx, LongClock)
	defer cancel()
	if err := e.UseLiveTab(opening); err != nil {
		return err
	}
	headless, err := e.handle.Tab.Browser.Headless(opening)
	if err != nil {
		return err
	}
	if !headless {
		_, err := e.handOver(ctx, address, success)
		return err
	}
	login, landed, err := e.logInBeside(ctx, address, success)
	if err != nil {
		return err
	}
	status, err := e.enterLogin(ctx, login, landed.URL)
	ended := ""
	if err == nil {
		ended, err = e.judgeLogin(ctx, state.Renewal{CheckURL: landed.URL, CheckSelector: success.SuccessSelector, Signs: landed}, status)
	}
	if ended != "" {
		return fault.LoginNeeded("the person logged in, but in the headless browser %s", ended).
			WithHint("tabwire quit && tabwire launch --headed    # then run this again")
	}
	return err
}

// logInBeside shows a second browser for the time of the login. Restarting the headless one with a window would
// cost every session its tab and its session cookies.
func (e *Env) logInBeside(ctx context.Context, address string, success SuccessFlags) (*state.Login, state.Signs, error) {
	opening, cancel := e.StartClock(ctx, LongClock)
	defer cancel()
	window, closeWindow, err := e.Pool.OpenWindow(opening, *e.handle)
	if fault.Is(err, "no_display") {
		err = fault.Unreachable("no_display", "there is no display to show a login window on").
			WithHint("tabwire replay login --var url=%s --var user=NAME    # reads TABWIRE_PASSWORD; or log in where there is a screen, then state export and state import",
				quote.Shell(secret.MaskURL(address)))
	}
	if err != nil {
		return nil, state.Signs{}, err
	}
	defer closeWindow()
	beside := e.elsewhere()
	beside.handle = &window
	landed, err := beside.handOver(ctx, address, success)
	if err != nil {
		return nil, landed, err
	}
	capturing, cancel := e.StartClock(ctx, LongClock)
	defer cancel()
	trail := e.Pool.Bookmarks.Trail(window.Tab.ID)
	if trail.Posted(landed.URL) || secret.MaskURL(landed.URL) != landed.URL {
		landed = state.Signs{URL: origin.Of(landed.URL) + "/", Wall: true, SignIn: true}
	}
	login, _, err := state.Capture(capturing, window.Tab, trail.Origins, false)
	return login, landed, err
}

// handOver shows the command's tab at an address, and waits until the person has logged in.
func (e *Env) handOver(ctx context.Context, address string, success SuccessFlags) (landed state.Signs, err error) {
	opening, cancel := e.StartClock(ctx, LongClock)
	defer cancel()
	open := e.handle.Tab
	if err := open.Raise(opening); err != nil {
		return landed, err
	}
	if _, err := e.visit(opening, address, nil); err != nil {
		return landed, err
	}
	stopFollowing := open.FollowPerson()
	fmt.Fprintln(e.Err, e.Secrets.Redact("log in at "+quote.Line(secret.MaskURL(address))+" in the browser's window"))
	landed, err = success.await(ctx, e, address)
	visits := stopFollowing()
	visits.Add(landed.URL)
	if err != nil {
		return landed, err
	}
	return landed, e.Pool.Bookmarks.ExtendTrail(open.ID, session.Trail{Visits: visits})
}
