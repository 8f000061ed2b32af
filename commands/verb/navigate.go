package verb

import (
	"context"
	"slices"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/session"
)

// StatusFlag allows HTTP statuses that would otherwise fail a command.
type StatusFlag struct {
	ExpectStatus []int `placeholder:"CODE" help:"Allow only these HTTP statuses (default: any below 400)."`
}

// Check fails for a status that is not allowed. A page that no server sent has none.
func (s StatusFlag) Check(status int) error {
	if status == 0 || slices.Contains(s.ExpectStatus, status) || (len(s.ExpectStatus) == 0 && status < 400) {
		return nil
	}
	return fault.New("http_status", "the server answered with status %d", status).WithHint("--expect-status %d allows it", status)
}

// Destination completes a URL that the tab is to go to, and refuses one that must not get a playbook's secret.
func (e *Env) Destination(typed string) (string, error) {
	address, err := tab.Address(typed)
	if err == nil {
		err = e.MaySendTo(address)
	}
	return address, err
}

// Goto is Navigate to an address.
func (e *Env) Goto(ctx context.Context, allowed StatusFlag, address string) (Result, error) {
	return e.Navigate(ctx, allowed, func(open *tab.Tab) error { return open.Navigate(ctx, address) })
}

// Navigate is Act for a command that takes the tab to another page, which it shows whole.
func (e *Env) Navigate(ctx context.Context, allowed StatusFlag, start func(*tab.Tab) error) (Result, error) {
	// It is always the whole tab that moves. A batch's -F is for the page that this leads to.
	e.Options.Frame = ""
	result, outcome, err := e.act(ctx, true, func(page *refs.Page) (ActionResult, error) { return ActionResult{}, start(page.Tab) })
	switch {
	case err != nil:
	case outcome.Stalled:
		e.Handle.Tab.Send("Page.stopLoading", nil)
		err = fault.New("timeout", "the page did not arrive in time").WithHint("allow more time with --timeout")
	default:
		err = allowed.Check(outcome.Status)
		e.noteInterstitial(ctx, &result, outcome.Status)
	}
	result.Value = result.Data["url"]
	e.sayRecovery(&result)
	return result, err
}

func (e *Env) sayRecovery(result *Result) {
	if e.Handle == nil || e.Handle.Recovery == "" {
		return
	}
	said := map[session.Recovery]string{
		session.Freed:     "the tab did not answer at first; any dialog in it was dismissed",
		session.Restarted: "the tab had crashed, and was restarted",
		session.Stopped:   "the page before did not answer, and was stopped; the tab keeps its sessionStorage",
		session.Reopened:  "the session's tab was gone, and is replaced by a new one",
		session.Replaced:  "the tab did not answer, and is replaced by a new one without its history and sessionStorage",
	}[e.Handle.Recovery]
	if result.Data == nil {
		result.Data = Data{}
	}
	result.Text, result.Data["recovered"] = strings.TrimSpace(said+"\n"+result.Text), e.Handle.Recovery
	e.Handle.Recovery = ""
}

// UseLiveTab gives the command a tab that can be navigated: it makes the bookmark's if that is missing, and recovers
// one that is stuck.
func (e *Env) UseLiveTab(ctx context.Context) error {
	handle, err := e.Pool.OpenOrMake(ctx, e.Options.Choice())
	if err == nil && !handle.Fresh {
		if err = e.RefuseIfPaused(handle); err == nil {
			handle, err = e.Pool.Revive(ctx, e.Options.Choice(), handle, e.Deadline, e.Options.Dialog == "accept")
		}
	}
	if err != nil {
		return err
	}
	return e.UseTab(ctx, handle)
}

func networkFailure(reason string) error {
	hint := "check the URL, and that its server is up"
	switch {
	case strings.Contains(reason, "SSL_PROTOCOL"):
		hint = "if the site has no TLS, start the URL with http://"
	case strings.Contains(reason, "CERT"):
		hint = "the site's certificate is not trusted; add its authority to the browser's profile"
	}
	return fault.New("network_error", "the page did not load: %s", reason).WithHint("%s", hint)
}
