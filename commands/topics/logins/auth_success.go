package logins

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/login"
	"tabwire/internal/origin"
	"tabwire/refs"
	"tabwire/refs/interstitial"
	"tabwire/refs/locator"
	"tabwire/session/cookies"
)

// A login often passes through a page that looks like its end, so a guess must hold for this long.
const guessHoldsFor = time.Second

// SuccessFlags say how to tell that a person has logged in. All that are given must hold.
type SuccessFlags struct {
	SuccessURL      string `name:"success-url" placeholder:"PATTERN" help:"Done when the URL contains this; * stands for any text."`
	SuccessSelector string `step:"selector" placeholder:"TARGET" help:"Done when the page shows this."`
	SuccessCookie   string `placeholder:"NAME" help:"Done when the site has this cookie, with a new value."`
	Challenge       bool   `help:"It is a bot challenge, not a login: done when the site shows its page."`
}

func (f SuccessFlags) stated() bool { return f.SuccessURL+f.SuccessSelector+f.SuccessCookie != "" }

// isEnough reports whether the end of the wait needs no further sign of a login.
func (f SuccessFlags) isEnough() bool { return f.stated() || f.Challenge }

func (f SuccessFlags) check() (err error) {
	if f.SuccessSelector != "" {
		_, err = locator.Parse(f.SuccessSelector)
	}
	return err
}

// loginWait is one wait for a person to log in.
type loginWait struct {
	SuccessFlags
	env        *verb.Env
	site       string
	oldCookies []cookies.Cookie
	sawLogin   bool
	// startedAtLogin says that the address is a login page, which may well lead to another site.
	startedAtLogin bool
}

// await returns what the page showed when the login was over.
func (f SuccessFlags) await(ctx context.Context, env *verb.Env, address string) (login.Signs, error) {
	ctx, cancel := env.WaitOnPerson(ctx)
	defer cancel()
	wait := loginWait{SuccessFlags: f, env: env, site: origin.Of(address), startedAtLogin: login.IsLoginAddress(address)}
	if first, err := readLogin(ctx, env); err == nil && first.Signs.MidLogin() {
		wait.sawLogin, wait.Challenge = true, f.Challenge || (first.Wall.Challenge && !first.Wall.Login)
		// Many sites hand out the session's cookie with the form, and only replace it after the login.
		wait.oldCookies, _ = cookies.At(ctx, env.Handle.Tab, address)
	}
	var last login.Signs
	for since := time.Now(); ; {
		// A page that is loading, or asking the person in a dialog, fails a look. That is no failure of the wait.
		now, done, err := wait.look(ctx)
		if err != nil || !done || now != last {
			since = time.Now()
		}
		if last = now; err == nil && done && (f.stated() && !now.MidLogin() || time.Since(since) >= guessHoldsFor) {
			return now, nil
		}
		select {
		case <-time.After(personPoll):
		case <-ctx.Done():
		}
		switch {
		case errors.Is(ctx.Err(), context.Canceled):
			return now, ctx.Err()
		case env.Handle.Tab.Err() != nil:
			return now, fault.New("auth_required", "the window was closed before the login was over").WithHint("run the command again")
		case ctx.Err() != nil:
			return now, fault.New("auth_required", "no login was seen in time").
				WithHint("allow more time with --timeout, or say what ends it: tabwire auth URL --success-url PATTERN")
		}
	}
}

func (w *loginWait) look(ctx context.Context) (now login.Signs, done bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, verb.ElementTimeout)
	defer cancel()
	w.env.Deadline, _ = ctx.Deadline()
	page, err := w.env.Page(ctx)
	if err != nil {
		return now, false, err
	}
	shown, err := interstitial.ReadLogin(ctx, page)
	if now = shown.Signs; err != nil || now.Loading {
		return now, false, err
	}
	if !w.stated() {
		return now, w.guess(now), nil
	}
	done, err = w.holds(ctx, page, now)
	return now, done, err
}

// guess takes the login for over when the tab is back on the site, and the signs of logging in have gone.
func (w *loginWait) guess(now login.Signs) bool {
	onSite := origin.Of(now.URL) == w.site
	// What lies behind a bot challenge may well offer a login.
	if now.MidLogin() || ((now.SignIn || now.Refused) && !w.Challenge) {
		w.sawLogin = true
		return false
	}
	return (onSite && (w.sawLogin || w.Challenge)) || (now.SignOut && (onSite || w.startedAtLogin))
}

func (w *loginWait) holds(ctx context.Context, page *refs.Page, now login.Signs) (bool, error) {
	// A login page names the page that follows it in its query.
	address := now.URL
	if !strings.ContainsAny(w.SuccessURL, "?=") {
		address, _, _ = strings.Cut(address, "?")
	}
	if !refs.URLMatches(w.SuccessURL, address) {
		return false, nil
	}
	if w.SuccessCookie != "" {
		held, err := cookies.At(ctx, page.Tab, now.URL, w.site)
		isNew := func(cookie cookies.Cookie) bool {
			return cookie.Name == w.SuccessCookie && cookie.Value != "" &&
				!slices.ContainsFunc(w.oldCookies, func(old cookies.Cookie) bool { return old.Name == cookie.Name && old.Value == cookie.Value })
		}
		if !slices.ContainsFunc(held, isNew) || now.Wall {
			return false, err
		}
	}
	if w.SuccessSelector == "" {
		return true, nil
	}
	target, err := locator.Parse(w.SuccessSelector)
	if err != nil {
		return false, err
	}
	mismatch, err := page.Test(ctx, refs.Condition{Target: &target})
	return mismatch == nil, err
}
