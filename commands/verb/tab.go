package verb

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tabwire/cdp/intercept"
	"tabwire/commands/connect"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/session"
)

// Tab connects to the tab that the flags pick.
func (e *Env) Tab(ctx context.Context) (session.Handle, error) {
	if e.Handle == nil {
		handle, err := e.OpenTab(ctx, max(e.ElementTimeout, time.Second))
		if err == nil {
			err = e.UseTab(ctx, handle)
		}
		return handle, err
	}
	return *e.Handle, nil
}

// Page is the content of the command's tab, narrowed to the frame that -F picks.
func (e *Env) Page(ctx context.Context) (*refs.Page, error) {
	if e.page != nil {
		return e.page, nil
	}
	handle, err := e.Tab(ctx)
	if err != nil {
		return nil, err
	}
	page := e.Tabs.Page(handle.Tab)
	page.ElementTimeout, page.Deadline, page.Secrecy = e.ElementTimeout, e.Deadline, e.secrecy
	page.Capture = e.Capture
	if err := page.Enter(ctx, e.Options.Frame, e.Options.First); err != nil {
		return nil, err
	}
	if err := e.checkSecretFrame(ctx, page); err != nil {
		return nil, err
	}
	e.page = page
	return page, nil
}

// Element waits for the element that a target means.
func (e *Env) Element(ctx context.Context, target locator.Locator) (*refs.Element, error) {
	page, err := e.Page(ctx)
	if err != nil {
		return nil, err
	}
	return page.Await(ctx, target)
}

// UseLiveTab gives the command a tab that can be navigated: it makes the bookmark's if that is missing, and recovers
// one that is stuck.
func (e *Env) UseLiveTab(ctx context.Context) error { return e.useLiveTab(ctx, false) }

// UseLiveTabToNavigate is UseLiveTab for a navigation that follows at once, which it saves a round trip.
func (e *Env) UseLiveTabToNavigate(ctx context.Context) error { return e.useLiveTab(ctx, true) }

func (e *Env) useLiveTab(ctx context.Context, navigates bool) error {
	handle, err := e.Pool.OpenOrMake(ctx, e.Options.Choice())
	if err == nil && !handle.Fresh {
		if err = e.Tabs.RefuseIfPaused(handle); err == nil {
			if navigates {
				refs.CountTimersFromTheStart(handle.Tab)
				handle.Tab.PrepareToNavigate()
			}
			handle, err = e.Pool.Recover(ctx, e.Options.Choice(), handle, e.Deadline, e.Options.Dialog == "accept")
		}
	}
	if err != nil {
		return err
	}
	return e.UseTab(ctx, handle)
}

// OpenTab connects to the tab that the flags pick. That is never slow unless something is wrong, or a person is asked.
func (e *Env) OpenTab(ctx context.Context, timeout time.Duration) (session.Handle, error) {
	reaching, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	handle, err := e.Pool.Open(reaching, e.Options.Choice())
	if fault.Is(err, "awaiting_approval") {
		asking, cancel := context.WithTimeout(ctx, max(approvalTimeout, time.Duration(e.Options.Timeout)))
		defer cancel()
		return e.Pool.Open(asking, e.Options.Choice())
	}
	return handle, err
}

// UseTab makes a tab the command's. Every tab that a command works in passes through here.
func (e *Env) UseTab(ctx context.Context, handle session.Handle) error {
	if usual := time.Now().Add(LongTimeout); e.awaitsApproval && usual.Before(e.Deadline) {
		e.Deadline = usual
	}
	guard, err := e.Tabs.Prepare(ctx, handle, e.Setup())
	if e.Guard = cmp.Or(guard, e.Guard); err != nil {
		return err
	}
	e.Handle, e.page = &handle, nil
	if e.Tabs.StartedUnemulated(handle, e.Setup()) {
		fmt.Fprintln(e.Err, "note: this page loaded between commands, without --time and --init-script; tabwire reload applies them from its start")
	}
	if err := e.rememberSecrets(ctx); err != nil || e.OnTab == nil || e.Verb.Bare {
		return err
	}
	return e.OnTab(ctx, e)
}

// Setup is what the command asks of each tab that it works in.
func (e *Env) Setup() connect.Setup {
	routes := e.routes
	if own := e.Routes(); own != &e.routes {
		routes = slices.Concat(routes, *own)
	}
	return connect.Setup{
		Acts: e.Verb.Acts, Leaves: e.Verb.Leaves, Closes: e.Verb.Closes, Bare: e.Verb.Bare, SetsEmulation: e.Verb.SetsEmulation,
		Allowed: e.Allowed, Routes: routes, Secret: e.Secret, Timeout: max(e.ElementTimeout, ElementTimeout),
	}
}

// Routes are those that a command may change. A batch's hold for all its steps. A playbook's are its run's alone,
// so they end with it, and rows that run side by side do not share them.
func (e *Env) Routes() *intercept.Routes {
	if e.Step != nil && e.Step.Routes != nil {
		return e.Step.Routes
	}
	return &e.routes
}
