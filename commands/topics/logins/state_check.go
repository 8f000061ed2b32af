package logins

import (
	"context"
	"errors"
	"net/http"
	"time"

	"tabwire/cdp"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/lexicon"
	"tabwire/internal/login"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/refs"
	"tabwire/refs/interstitial"
	"tabwire/refs/locator"
	"tabwire/session/state"
)

// A page that shows no sign gets this long to draw one, before a stranger's view of it is asked for.
const signsDrawWithin = time.Second

// judgeLogin looks at the check page, which the tab has just loaded. It says how the login shows that it has ended,
// and fails with unconfirmed if nothing shows either that or that it works.
func judgeLogin(ctx context.Context, env *verb.Env, renewal state.Renewal, status int) (ended string, err error) {
	where := quote.Line(secret.MaskURL(renewal.CheckURL)) + " "
	broken := fault.New("http_status", "%sanswered with status %d, so the login was loaded but not checked", where, status).
		WithHint("try again later, or save the login with another --check-url")
	if refuses(status) {
		return where + "refuses it", nil
	}
	if status >= http.StatusInternalServerError || status == http.StatusTooManyRequests {
		return "", broken
	}
	verdict, now, err := checkPage(ctx, env, renewal)
	if err == nil && verdict.Answer == login.Unknown && status < http.StatusBadRequest {
		// Asking gives the page more time too, so it is looked at again.
		shutOut := shutsOutStrangers(ctx, env, renewal.CheckURL, now)
		verdict, now, err = checkPage(ctx, env, renewal)
		if verdict.Answer == login.Unknown && shutOut && now.Signs.URL == renewal.CheckURL && !now.Empty {
			verdict.Answer = login.Yes
		}
	}
	switch {
	case err != nil:
		return "", err
	case verdict.Answer == login.No:
		return where + verdict.How, nil
	case status >= http.StatusBadRequest:
		return "", broken
	case verdict.Answer == login.Unknown:
		return "", fault.New("unconfirmed", "the login was loaded, but %s%s%s", where, verdict.How, lexicon.Caveat(now.Language)).
			WithHint("tabwire snapshot    # if it is logged in, state save NAME --check-selector TARGET says how to tell; --no-check does not ask")
	}
	return "", nil
}

func refuses(status int) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden
}

func checkPage(ctx context.Context, env *verb.Env, renewal state.Renewal) (login.Verdict, interstitial.Login, error) {
	ctx, cancel := env.StartClock(ctx, verb.ElementClock)
	defer cancel()
	if renewal.CheckSelector == "" {
		since := time.Now()
		return awaitVerdict(ctx, env, func(_ *refs.Page, now interstitial.Login) (login.Verdict, error) {
			verdict := now.Signs.Since(renewal.Signs)
			verdict.Final = verdict.Final || (verdict.Answer == login.Unknown && !now.Empty && time.Since(since) > signsDrawWithin)
			return verdict, nil
		})
	}
	target, err := locator.Parse(renewal.CheckSelector)
	if err != nil {
		return login.Verdict{}, interstitial.Login{}, err
	}
	return awaitVerdict(ctx, env, func(page *refs.Page, now interstitial.Login) (login.Verdict, error) {
		mismatch, err := page.Test(ctx, refs.Condition{Target: &target})
		if mismatch == nil {
			return login.Verdict{Answer: login.Yes, Final: true}, err
		}
		return login.Verdict{Answer: login.No, How: "does not show " + target.String(), Final: now.Signs.Wall && !renewal.Signs.Wall}, nil
	})
}

// shutsOutStrangers reports whether a session with no cookies is asked to log in where this one is not. Many apps draw
// their way to log out only when a menu opens, and show no other sign.
func shutsOutStrangers(ctx context.Context, env *verb.Env, address string, own interstitial.Login) bool {
	stranger, done, err := cleanSession(ctx, env)
	if err != nil {
		return false
	}
	defer done()
	ctx, cancel := stranger.StartClock(ctx, verb.LongClock)
	defer cancel()
	status, err := visit(ctx, stranger, address, nil)
	if err != nil || refuses(status) {
		return err == nil
	}
	verdict, theirs, err := checkPage(ctx, stranger, state.Renewal{Signs: own.Signs})
	// A cookie banner that only a new visitor gets may offer a login too.
	return err == nil && verdict.Answer == login.No && (theirs.Signs.MidLogin() || !theirs.Modal)
}

func readLogin(ctx context.Context, env *verb.Env) (interstitial.Login, error) {
	page, err := env.Page(ctx)
	if err != nil {
		return interstitial.Login{}, err
	}
	return interstitial.ReadLogin(ctx, page)
}

// awaitVerdict gives a page time to draw, until the verdict is final.
func awaitVerdict(ctx context.Context, env *verb.Env, judge func(*refs.Page, interstitial.Login) (login.Verdict, error)) (
	verdict login.Verdict, last interstitial.Login, err error,
) {
	page, err := env.Page(ctx)
	if err != nil {
		return verdict, last, err
	}
	page.ElementTimeout = min(page.ElementTimeout, verb.ElementTimeout)
	unsure := fault.New("auth_required", "the page never came to rest")
	err = page.Retry(ctx, func() error {
		now, err := interstitial.ReadLogin(ctx, page)
		if cdp.DocumentGone(err) {
			return refs.NotYet(err)
		}
		if err == nil {
			last = now
			verdict, err = judge(page, now)
		}
		if err == nil && !verdict.Final {
			return refs.NotYet(unsure)
		}
		return err
	})
	if errors.Is(err, unsure) {
		err = nil
	}
	return verdict, last, err
}
