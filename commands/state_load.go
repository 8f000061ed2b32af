package commands

import (
	"context"
	"maps"
	"strings"
	"time"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/session"
	"tabwire/session/state"
)

type stateLoadCommand struct {
	StateArg
	NoRotate bool `help:"If the login has ended, exit 7 and do not run its playbook."`
}

func (c *stateLoadCommand) Run(ctx context.Context, env *Env) (Result, error) {
	store := env.States()
	login, err := store.Load(ctx, c.Name)
	if err != nil {
		return Result{}, err
	}
	ended := "its cookies have expired"
	if !login.Expired(time.Now()) {
		if ended, err = env.tryLogin(ctx, login); err != nil {
			return Result{}, err
		}
	}
	if ended == "" {
		return env.loaded(ctx, "loaded", c.Name, login, false), nil
	}
	if c.NoRotate || login.Playbook == "" || isRenewing(ctx, c.Name) {
		return loginEnded(c.Name, login, ended)
	}
	return env.rotate(ctx, store, c.Name, login)
}

func loginEnded(name string, login *state.Login, how string) (Result, error) {
	data := Data{"state": name, "playbook": login.Playbook, "rotated": false}
	if login.Playbook != "" {
		return Result{Data: data}, fault.LoginNeeded("the saved login %s has ended: %s; the playbook %s renews it", name, how, quote.Line(login.Playbook)).
			WithHint("tabwire state rotate %s", name)
	}
	address := append(login.OriginNames(), "URL")[0]
	return Result{Data: data}, fault.LoginNeeded("the saved login %s has ended: %s; no playbook is bound to it", name, how).
		WithHint("tabwire auth %s --save %s    # state save --playbook P binds one", quote.Shell(address), name)
}

// loaded reports a login that is now in the browser, with the page that it was checked on.
func (e *Env) loaded(ctx context.Context, verb, name string, login *state.Login, rotated bool) Result {
	data := stateData(name, login)
	maps.Copy(data, Data{"state": name, "rotated": rotated, "checked": login.CheckURL != ""})
	if login.CheckURL == "" {
		return Result{Text: verb + " " + name + ", unchecked: it has no check URL", Data: data}
	}
	return e.showing(ctx, verb+" "+name+", and its check passed", data)
}

// showing is a result that ends with the tab's page, for a verb that is no single action.
func (e *Env) showing(ctx context.Context, said string, data Data) Result {
	ctx, cancel := e.StartClock(ctx, LongClock)
	defer cancel()
	report := report{deed: Deed{Said: said}, data: data}
	if page, err := e.Page(ctx); err != nil {
		report.show(nil, err)
	} else if e.Options.Quiet {
		report.locate(page.Tab.Info(ctx))
	} else {
		report.show(page.Look(ctx, refs.Looking{AfterAction: true, Budget: refs.DefaultBudget}))
	}
	return report.result()
}

// tryLogin puts a login into the command's tab and checks it. It says how the login shows that it has ended, or "".
func (e *Env) tryLogin(ctx context.Context, login *state.Login) (ended string, err error) {
	status, err := e.enterLogin(ctx, login, login.CheckURL)
	if err != nil || login.CheckURL == "" {
		return "", err
	}
	return e.judgeLogin(ctx, login.Renewal, status)
}

// enterLogin restores a login and takes the tab to an address. With none, the tab ends where it was.
func (e *Env) enterLogin(ctx context.Context, login *state.Login, address string) (status int, err error) {
	ctx, cancel := e.StartClock(ctx, LongClock)
	defer cancel()
	if err := e.UseLiveTab(ctx); err != nil {
		return 0, err
	}
	open := e.handle.Tab
	before, err := open.Info(ctx)
	if err == nil {
		err = login.Restore(ctx, open)
	}
	if err == nil {
		err = e.Pool.Bookmarks.ExtendTrail(open.ID, session.Trail{Visits: tab.Visits{Origins: login.OriginNames()}})
	}
	if address == "" && login.HasSessionStorage() {
		address = before.URL
	}
	if err != nil || address == "" {
		return 0, err
	}
	return e.visit(ctx, address, func() error { return login.RestoreSession(ctx, open) })
}

// visit loads an address afresh and shows nothing. Any status will do. first, if set, runs under the same watch.
func (e *Env) visit(ctx context.Context, address string, first func() error) (status int, err error) {
	defer func(quiet bool) { e.Options.Quiet = quiet }(e.Options.Quiet)
	e.Options.Quiet = true
	result, err := e.Navigate(ctx, StatusFlag{}, func(open *tab.Tab) error {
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
	if status, _ = result.Data["status"].(int); fault.Is(err, "http_status") {
		err = nil
	}
	return status, err
}
