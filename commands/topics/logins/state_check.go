package logins

import (
	"context"
	"errors"
	"net/http"

	"tabwire/cdp"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/refs"
	"tabwire/refs/interstitial"
	"tabwire/refs/locator"
	"tabwire/session/state"
)

// judgeLogin looks at the check page, which the tab has just loaded.
func judgeLogin(ctx context.Context, env *verb.Env, renewal state.Renewal, status int) (ended string, err error) {
	ctx, cancel := env.StartClock(ctx, verb.ElementClock)
	defer cancel()
	where := quote.Line(secret.MaskURL(renewal.CheckURL)) + " "
	broken := fault.New("http_status", "%sanswered with status %d, so the login was loaded but not checked", where, status).
		WithHint("try again later, or save the login with another --check-url")
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return where + "refuses it", nil
	case status >= http.StatusInternalServerError || status == http.StatusTooManyRequests:
		return "", broken
	case renewal.CheckSelector != "":
		ended, err = missingSelector(ctx, env, renewal)
	default:
		ended, err = lostSigns(ctx, env, renewal.Signs)
	}
	switch {
	case ended != "":
		return where + ended, nil
	case err == nil && status >= http.StatusBadRequest:
		return "", broken
	}
	return "", err
}

// loginSigns is what the tab's page shows of a login.
func loginSigns(ctx context.Context, env *verb.Env) (signs state.Signs, err error) {
	page, err := env.Page(ctx)
	if err != nil {
		return signs, err
	}
	wall, err := interstitial.Detect(ctx, page, 0)
	if err == nil {
		signs, err = state.ReadSigns(ctx, page.Tab)
	}
	signs.Wall = wall.Login || wall.Challenge
	return signs, err
}

func missingSelector(ctx context.Context, env *verb.Env, renewal state.Renewal) (how string, err error) {
	if renewal.CheckSelector == "" {
		return "", nil
	}
	target, err := locator.Parse(renewal.CheckSelector)
	if err != nil {
		return "", err
	}
	return untilLoggedIn(ctx, env, func(page *refs.Page, now state.Signs) (string, bool, error) {
		mismatch, err := page.Test(ctx, refs.Condition{Target: &target})
		if mismatch == nil {
			return "", true, err
		}
		return "does not show " + target.String(), now.Wall && !renewal.Signs.Wall, nil
	})
}

func lostSigns(ctx context.Context, env *verb.Env, before state.Signs) (how string, err error) {
	return untilLoggedIn(ctx, env, func(_ *refs.Page, now state.Signs) (string, bool, error) {
		how, sure := now.LostSince(before)
		return how, sure, nil
	})
}

// untilLoggedIn gives a page time to draw, unless lost is sure of its answer.
func untilLoggedIn(ctx context.Context, env *verb.Env, lost func(*refs.Page, state.Signs) (how string, sure bool, err error)) (how string, err error) {
	page, err := env.Page(ctx)
	if err != nil {
		return "", err
	}
	page.ElementTimeout = min(page.ElementTimeout, verb.ElementTimeout)
	unsure := fault.New("auth_required", "the page never came to rest")
	err = page.Retry(ctx, func() error {
		now, err := loginSigns(ctx, env)
		if cdp.DocumentGone(err) {
			return refs.NotYet(err)
		}
		sure := true
		if err == nil {
			how, sure, err = lost(page, now)
		}
		if err == nil && !sure {
			return refs.NotYet(unsure)
		}
		return err
	})
	if errors.Is(err, unsure) {
		return how, nil
	} else if err != nil {
		return "", err
	}
	return how, nil
}
