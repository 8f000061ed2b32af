package logins

import (
	"context"
	"slices"
	"strings"
	"time"

	"tabwire/cdp/tab"
	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/session"
	"tabwire/session/cookies"
	"tabwire/session/state"
)

type stateLoadCommand struct {
	StateArg
	NoRotate bool `help:"If the login has ended, exit 7 and do not run its playbook."`
	NoCheck  bool `help:"Restore it and open its check page, but do not judge whether it works."`
}

func (c *stateLoadCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	store := States(env)
	login, err := store.Load(ctx, c.Name)
	if err != nil {
		return verb.Result{}, err
	}
	// They are of most use once the rest of the login has ended.
	if err := givePasskeys(ctx, env, login.Passkeys); err != nil {
		return verb.Result{}, err
	}
	if c.NoCheck {
		if _, err := enterLogin(ctx, env, login, login.CheckURL); err != nil {
			return verb.Result{}, err
		}
		return act.WithView(ctx, env, "loaded "+c.Name+", unchecked", loadedData{stateData: describeState(c.Name, login), State: c.Name}), nil
	}
	ended := "its cookies have expired"
	if !login.Expired(time.Now()) {
		if ended, err = tryLogin(ctx, env, login); err != nil {
			return verb.Result{}, err
		}
	}
	if ended == "" {
		return loaded(ctx, env, "loaded", c.Name, login, false), nil
	}
	if c.NoRotate || login.Playbook == "" || isRenewing(ctx, c.Name) {
		return loginEnded(c.Name, login, ended)
	}
	return rotate(ctx, env, store, c.Name, login)
}

type endedData struct {
	State    string `json:"state"`
	Playbook string `json:"playbook"`
	Rotated  bool   `json:"rotated"`
}

func loginEnded(name string, login *state.Login, how string) (verb.Result, error) {
	data := endedData{State: name, Playbook: login.Playbook, Rotated: false}
	if login.Playbook != "" {
		return verb.Result{Data: data}, fault.New("auth_required", "the saved login %s has ended: %s; the playbook %s renews it", name, how, quote.Line(login.Playbook)).
			WithHint("tabwire state rotate %s", name)
	}
	address := append(login.OriginNames(), "URL")[0]
	return verb.Result{Data: data}, fault.New("auth_required", "the saved login %s has ended: %s; no playbook is bound to it", name, how).
		WithHint("tabwire auth %s --save %s    # state save --playbook P binds one", quote.Shell(address), name)
}

type loadedData struct {
	stateData
	State   string `json:"state"`
	Rotated bool   `json:"rotated"`
	Checked bool   `json:"checked"`
}

// loaded reports a login that is now in the browser, with the page that it was checked on.
func loaded(ctx context.Context, env *verb.Env, past, name string, login *state.Login, rotated bool) verb.Result {
	data := loadedData{stateData: describeState(name, login), State: name, Rotated: rotated, Checked: login.CheckURL != ""}
	if login.CheckURL == "" {
		return verb.Result{Text: past + " " + name + ", unchecked: it has no check URL", Data: data}
	}
	return act.WithView(ctx, env, past+" "+name+", and its check passed", data)
}

// tryLogin puts a login into the command's tab and checks it. It says how the login shows that it has ended, or "".
func tryLogin(ctx context.Context, env *verb.Env, login *state.Login) (ended string, err error) {
	if ended, err = checkAlone(ctx, env, login); ended != "" || err != nil {
		return ended, err
	}
	return enterAndCheck(ctx, env, login)
}

// checkAlone tries the login in a clean session if the tab has cookies besides, which could pass its check as another user.
func checkAlone(ctx context.Context, env *verb.Env, login *state.Login) (ended string, err error) {
	if login.CheckURL == "" {
		return "", nil
	}
	asking, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	if err := env.UseLiveTab(asking); err != nil {
		return "", err
	}
	held, err := cookies.At(asking, env.Handle.Tab, login.CheckURL)
	withheld := cookies.CheckShared(asking, env.Handle.Tab, login.CheckURL) != nil
	if err != nil || (!withheld && !slices.ContainsFunc(held, login.IsRivalledBy)) {
		return "", err
	}
	clean, done, err := cleanSession(ctx, env)
	if err != nil {
		return "", err
	}
	defer done()
	return enterAndCheck(ctx, clean, login)
}

func enterAndCheck(ctx context.Context, env *verb.Env, login *state.Login) (ended string, err error) {
	status, err := enterLogin(ctx, env, login, login.CheckURL)
	if err != nil || login.CheckURL == "" {
		return "", err
	}
	return judgeLogin(ctx, env, login.Renewal, status)
}

// enterLogin restores a login and takes the tab to an address. With none, the tab ends where it was.
func enterLogin(ctx context.Context, env *verb.Env, login *state.Login, address string) (status int, err error) {
	ctx, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	if err := env.UseLiveTab(ctx); err != nil {
		return 0, err
	}
	open := env.Handle.Tab
	before, err := open.Info(ctx)
	if err == nil {
		err = login.Restore(ctx, open)
	}
	if err == nil {
		err = env.Pool.Bookmarks.ExtendHistory(open.ID, session.History{Visits: tab.Visits{Origins: login.OriginNames()}})
	}
	if address == "" && login.HasSessionStorage() {
		address = before.URL
	}
	if err != nil || address == "" {
		return 0, err
	}
	return visit(ctx, env, address, func() error { return login.RestoreSession(ctx, open) })
}

// visit loads an address afresh and shows nothing. Any status will do. first, if set, runs under the same watch.
func visit(ctx context.Context, env *verb.Env, address string, first func() error) (status int, err error) {
	defer func(quiet bool) { env.Options.Quiet = quiet }(env.Options.Quiet)
	env.Options.Quiet = true
	result, err := act.Navigate(ctx, env, verb.StatusFlag{}, func(open *tab.Tab) error {
		if first != nil {
			if err := first(); err != nil {
				return err
			}
		}
		// A change of fragment alone would keep the page, and with it the old login.
		if strings.Contains(address, "#") {
			if err := open.Navigate(ctx, "about:blank"); err != nil {
				return err
			}
		}
		return open.Navigate(ctx, address)
	})
	if fault.Is(err, "http_status") {
		err = nil
	}
	return result.Report.Status, err
}
