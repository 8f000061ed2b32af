package act

import (
	"context"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/session"
)

// Destination completes a URL that the tab is to go to, and refuses one that must not get a playbook's secret.
func Destination(env *verb.Env, typed string) (string, error) {
	address, err := tab.Address(typed)
	if err == nil {
		err = env.MaySendTo(address)
	}
	return address, err
}

// Goto is Navigate to an address.
func Goto(ctx context.Context, env *verb.Env, allowed verb.StatusFlag, address string) (verb.Result, error) {
	return Navigate(ctx, env, allowed, func(open *tab.Tab) error { return open.Navigate(ctx, address) })
}

// Reload is Navigate to the same page.
func Reload(ctx context.Context, env *verb.Env, allowed verb.StatusFlag) (verb.Result, error) {
	return Navigate(ctx, env, allowed, func(open *tab.Tab) error { return open.Reload(ctx) })
}

// Navigate is Do for a command that takes the tab to another page, which it shows whole.
func Navigate(ctx context.Context, env *verb.Env, allowed verb.StatusFlag, start func(*tab.Tab) error) (verb.Result, error) {
	// It is always the whole tab that moves. A batch's -F is for the page that this leads to.
	env.Options.Frame = ""
	result, outcome, err := run(ctx, env, true, func(page *refs.Page) (Result, error) { return Result{}, start(page.Tab) })
	switch {
	case err != nil:
	case outcome.Stalled:
		env.Handle.Tab.Send("Page.stopLoading", nil)
		err = fault.New("timeout", "the page did not arrive in time").WithHint("allow more time with --timeout")
	default:
		err = allowed.Check(outcome.Status)
		addInterstitial(ctx, env, outcome.Prefetched, &result)
	}
	if at := result.Report.Location; at != nil {
		result.Value = at.URL
	}
	addRecovery(env, &result)
	return result, err
}

func addRecovery(env *verb.Env, result *verb.Result) {
	if env.Handle == nil || env.Handle.Recovery == "" {
		return
	}
	said := map[session.Recovery]string{
		session.Freed:     "the tab did not answer at first; any dialog in it was dismissed",
		session.Restarted: "the tab had crashed, and was restarted",
		session.Stopped:   "the page before did not answer, and was stopped; the tab keeps its sessionStorage",
		session.Reopened:  "the session's tab was gone, and is replaced by a new one",
		session.Replaced:  "the tab did not answer, and is replaced by a new one without its history and sessionStorage",
	}[env.Handle.Recovery]
	result.Text, result.Report.Recovered = strings.TrimSpace(said+"\n"+result.Text), env.Handle.Recovery
	env.Handle.Recovery = ""
}

func networkFailure(reason string) error {
	hint := "check the URL, and that its server is up"
	switch {
	case strings.Contains(reason, "SSL_PROTOCOL"):
		hint = "if the site has no TLS, start the URL with http://"
	case strings.Contains(reason, "CERT"):
		hint = "the certificate is not trusted; for a private authority or a development server: tabwire quit && tabwire launch --ca-cert FILE"
	case strings.Contains(reason, "PROXY"), strings.Contains(reason, "TUNNEL"):
		hint = "the proxy is down, or refuses this site; tabwire launch --status names it"
	case strings.Contains(reason, "INVALID_AUTH_CREDENTIALS"):
		hint = "the site or a proxy wants a password; a proxy's goes to tabwire launch --proxy URL --proxy-password REF"
	}
	return fault.New("network_error", "the page did not load: %s", reason).WithHint("%s", hint)
}
