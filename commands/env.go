package commands

import (
	"context"
	"time"

	"tabwire/cdp/fence"
	"tabwire/refs"
	"tabwire/session"
)

// Env is what one command works with. It opens the tab on first use.
type Env struct {
	*Process
	Options Options
	Verb    *Verb
	Step    *Step // nil outside a playbook

	globals   map[string]any
	deferView func(step *Env, navigated bool)
	patience  time.Duration
	deadline  time.Time
	handle    *session.Handle
	page      *refs.Page
	notes     *refs.Notes

	allowed        fence.Lists
	fence          *fence.Fence
	awaitsApproval bool

	secrecy   *refs.Secrecy
	entrusted []string // the secrets that the command gives to the browser
}

// StartClock sets the command's deadline from now. Execute does so for all but a verb with its own clock.
func (e *Env) StartClock(ctx context.Context, clock Clock) (context.Context, context.CancelFunc) {
	total := longTimeout
	if e.patience = elementTimeout; clock != ElementClock {
		e.patience = longTimeout
	}
	if given := time.Duration(e.Options.Timeout); given > 0 {
		total, e.patience = given, given
	} else if e.awaitsApproval = e.Pool.NeedsApproval(e.Options.Choice()); e.awaitsApproval {
		total += approvalTimeout
	}
	e.deadline = time.Now().Add(total)
	if e.page != nil {
		e.page.Patience, e.page.Deadline = e.patience, e.deadline
	}
	return context.WithDeadline(ctx, e.deadline.Add(reportGrace))
}

// Tab connects to the tab that the flags pick.
func (e *Env) Tab(ctx context.Context) (session.Handle, error) {
	if e.handle == nil {
		handle, err := e.open(ctx, max(e.patience, time.Second))
		if err == nil {
			err = e.UseTab(ctx, handle)
		}
		return handle, err
	}
	return *e.handle, nil
}

// UseTab makes a tab the command's. Every tab that a command works in passes through here.
func (e *Env) UseTab(ctx context.Context, handle session.Handle) error {
	if e.Verb.Acts {
		if err := e.refuseIfPaused(handle); err != nil {
			return err
		}
	}
	if err := e.prepareTab(ctx, handle); err != nil {
		return err
	}
	e.handle, e.page = &handle, nil
	return e.rememberSecrets(ctx)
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
	page := e.pageOf(handle.Tab)
	page.Patience, page.Deadline, page.Secrecy = e.patience, e.deadline, e.secrecy
	page.Notes = e.notes
	if err := page.Enter(ctx, e.Options.Frame, e.Options.First); err != nil {
		return nil, err
	}
	e.page = page
	return page, nil
}
