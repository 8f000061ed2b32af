package commands

import (
	"context"
	"errors"
	"net/http"

	"tabwire/cdp"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/refs/walls"
	"tabwire/session/state"
)

// judgeLogin looks at the check page, which the tab has just loaded.
func (e *Env) judgeLogin(ctx context.Context, renewal state.Renewal, status int) (ended string, err error) {
	ctx, cancel := e.StartClock(ctx, ElementClock)
	defer cancel()
	where := quote.Line(secret.MaskURL(renewal.CheckURL)) + " "
	broken := fault.Failed("http_status", "%sanswered with status %d, so the login was loaded but not checked", where, status).
		WithHint("try again later, or save the login with another --check-url")
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return where + "refuses it", nil
	case status >= http.StatusInternalServerError || status == http.StatusTooManyRequests:
		return "", broken
	case renewal.CheckSelector != "":
		ended, err = e.missingSelector(ctx, renewal)
	default:
		ended, err = e.lostSigns(ctx, renewal.Signs)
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
func (e *Env) loginSigns(ctx context.Context) (signs state.Signs, err error) {
	page, err := e.Page(ctx)
	if err != nil {
		return signs, err
	}
	wall, err := walls.Detect(ctx, page, 0)
	if err == nil {
		signs, err = state.ReadSigns(ctx, page.Tab)
	}
	signs.Wall = wall.Login || wall.Challenge
	return signs, err
}

func (e *Env) missingSelector(ctx context.Context, renewal state.Renewal) (how string, err error) {
	if renewal.CheckSelector == "" {
		return "", nil
	}
	target, err := locator.Parse(renewal.CheckSelector)
	if err != nil {
		return "", err
	}
	return e.untilLoggedIn(ctx, func(page *refs.Page, now state.Signs) (string, bool, error) {
		mismatch, err := page.Test(ctx, refs.Condition{Target: &target})
		if mismatch == nil {
			return "", true, err
		}
		return "does not show " + target.String(), now.Wall && !renewal.Signs.Wall, nil
	})
}

func (e *Env) lostSigns(ctx context.Context, before state.Signs) (how string, err error) {
	return e.untilLoggedIn(ctx, func(_ *refs.Page, now state.Signs) (string, bool, error) {
		how, sure := now.LostSince(before)
		return how, sure, nil
	})
}

// untilLoggedIn gives a page time to draw, unless lost is sure of its answer.
func (e *Env) untilLoggedIn(ctx context.Context, lost func(*refs.Page, state.Signs) (how string, sure bool, err error)) (how string, err error) {
	page, err := e.Page(ctx)
	if err != nil {
		return "", err
	}
	page.Patience = min(page.Patience, elementTimeout)
	unsure := fault.LoginNeeded("the page never came to rest")
	err = page.Retry(ctx, func() error {
		now, err := e.loginSigns(ctx)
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
