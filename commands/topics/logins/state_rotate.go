package logins

import (
	"context"
	"errors"

	"tabwire/cdp/emulate"
	"tabwire/commands/player"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/seal"
	"tabwire/session/state"
)

type stateRotateCommand struct{ StateArg }

func (c *stateRotateCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	store := States(env)
	login, err := store.Load(ctx, c.Name)
	if err != nil {
		return verb.Result{}, err
	}
	if login.Playbook == "" {
		return verb.Result{Data: endedData{State: c.Name, Playbook: "", Rotated: false}},
			fault.New("auth_required", "no playbook is bound to the saved login %s", c.Name).WithHint("tabwire state save %s --playbook P", c.Name)
	}
	if isRenewing(ctx, c.Name) {
		return verb.Result{}, fault.New("bad_usage", "the playbook that renews %s cannot rotate it", c.Name).WithHint("remove that step")
	}
	if err := givePasskeys(ctx, env, login.Passkeys); err != nil {
		return verb.Result{}, err
	}
	return rotate(ctx, env, store, c.Name, login)
}

// renewing marks the context of a playbook that renews the login of this name.
type renewing string

func isRenewing(ctx context.Context, name string) bool { return ctx.Value(renewing(name)) != nil }

// rotate replaces a saved login with a new one from its playbook, and loads that.
func rotate(ctx context.Context, env *verb.Env, store state.Store, name string, old *state.Login) (verb.Result, error) {
	ctx, cancel := context.WithTimeout(context.WithValue(ctx, renewing(name), true), max(verb.PersonTimeout, env.ElementTimeout))
	defer cancel()
	release, err := store.Hold(ctx, name)
	if err != nil {
		return verb.Result{}, err
	}
	defer release()
	login, err := store.Load(ctx, name)
	// Unless another process has renewed it meanwhile.
	if err == nil && login.SavedAt.Equal(old.SavedAt) {
		if login, err = logInAgain(ctx, env, name, login.Renewal); err == nil {
			login.Passkeys = emulate.WithPasskeys(old.Passkeys, login.Passkeys...)
			err = store.Save(ctx, name, login, seal.ByKey)
		}
	}
	if err != nil {
		return verb.Result{Data: endedData{State: name, Playbook: old.Playbook, Rotated: false}}, err
	}
	// The playbook has used them, or made new ones.
	if err := givePasskeys(ctx, env, login.Passkeys); err != nil {
		return verb.Result{}, err
	}
	ended, err := tryLogin(ctx, env, login)
	if err != nil {
		return verb.Result{}, err
	}
	if ended != "" {
		return loginEnded(name, login, ended)
	}
	return loaded(ctx, env, "renewed", name, login, true), nil
}

// logInAgain runs the playbook in an isolated tab. There the site shows its login form even while the old login
// works, and a failure costs the session nothing.
func logInAgain(ctx context.Context, env *verb.Env, name string, renewal state.Renewal) (login *state.Login, err error) {
	book, given, err := boundPlaybook(env, renewal)
	if err != nil {
		return nil, err
	}
	clean, done, err := cleanSession(ctx, env)
	if err != nil {
		return nil, err
	}
	defer done()
	failed := func(cause error) error {
		if errors.Is(ctx.Err(), context.Canceled) {
			return ctx.Err()
		}
		return fault.New("renewal_failed", "the playbook did not renew %s, which is unchanged: %s", name, cause).
			WithHint("tabwire new --isolated && %s    # shows each step", replayWords(renewal))
	}
	if _, err := player.Run(ctx, clean, book, given); err != nil {
		return nil, failed(err)
	}
	finishing, cancel := clean.StartClock(ctx, verb.LongClock)
	defer cancel()
	if err := clean.UseLiveTab(finishing); err != nil {
		return nil, err
	}
	if renewal.CheckURL != "" {
		ended := ""
		status, err := visit(finishing, clean, renewal.CheckURL, nil)
		if err == nil {
			ended, err = judgeLogin(finishing, clean, renewal, status)
		}
		if ended != "" {
			err = errors.New("after it, " + ended)
		}
		if err != nil {
			return nil, failed(err)
		}
	}
	if login, _, err = captureLogin(finishing, clean, *clean.Handle, renewal.Only); err != nil {
		return nil, err
	}
	login.Renewal = renewal
	return login, nil
}

// cleanSession is a session like the command's, in the same browser, but with no cookies or storage.
func cleanSession(ctx context.Context, env *verb.Env) (clean *verb.Env, done func(), err error) {
	opening, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	if err := env.UseLiveTab(opening); err != nil {
		return nil, nil, err
	}
	clean = env.WithoutTab()
	clean.Options.Match, clean.Options.Target, clean.Options.Frame = "", "", ""
	clean.Options.Session, done, err = env.Pool.Scratch(opening, "renewal", env.Options.Choice(), env.Handle.Bookmark)
	return clean, done, err
}
