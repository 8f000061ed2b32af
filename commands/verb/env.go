package verb

import (
	"context"
	"maps"
	"time"

	"tabwire/cdp/allowlist"
	"tabwire/cdp/tab"
	"tabwire/internal/secret"
	"tabwire/refs"
	"tabwire/session"
)

// Env is what one command works with. It opens the tab on first use.
type Env struct {
	*Process
	Options Options
	Verb    *Verb
	Step    *Step           // nil outside a playbook
	Handle  *session.Handle // nil until the command has a tab
	// Allowed are the lists of domains that the command must keep to.
	Allowed allowlist.Lists
	// ElementTimeout is how long an element gets to become ready, and Deadline when the command must end.
	ElementTimeout time.Duration
	Deadline       time.Time

	globals        map[string]any
	deferView      func(page *refs.Page, options Options, navigated bool)
	page           *refs.Page
	capture        *refs.Capture
	witness        *witness
	answer         *tab.Answer // to any dialog; nil if none is planned
	guard          *allowlist.Guard
	awaitsApproval bool
	secrecy        *refs.Secrecy
	secretsUsed    []string // the secrets that the command gives to the browser
	secretHeaders  []secret.Header
}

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

// UseTab makes a tab the command's. Every tab that a command works in passes through here.
func (e *Env) UseTab(ctx context.Context, handle session.Handle) error {
	if e.Verb.Acts {
		if err := e.RefuseIfPaused(handle); err != nil {
			return err
		}
	}
	if err := e.prepareTab(ctx, handle); err != nil {
		return err
	}
	e.Handle, e.page = &handle, nil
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
	page := e.PageOf(handle.Tab)
	page.ElementTimeout, page.Deadline, page.Secrecy = e.ElementTimeout, e.Deadline, e.secrecy
	page.Capture = e.capture
	if err := page.Enter(ctx, e.Options.Frame, e.Options.First); err != nil {
		return nil, err
	}
	if err := e.checkSecretFrame(ctx, page); err != nil {
		return nil, err
	}
	e.page = page
	return page, nil
}

// Elsewhere is the same command with no tab yet.
func (e *Env) Elsewhere() *Env {
	return &Env{Process: e.Process, Options: e.Options, Verb: e.Verb, Allowed: e.Allowed}
}

// WillAct is for a verb that acts only with certain flags. Call it before the tab is used.
func (e *Env) WillAct() {
	acting := *e.Verb
	acting.Acts, e.Verb = true, &acting
}

// InSequence reports whether the command is a step of a batch, a pipe or a playbook.
func (e *Env) InSequence() bool { return e.Step != nil || e.deferView != nil }

// Script prepares a user's JavaScript, with the globals that the command's runner gives to all scripts.
func (e *Env) Script(source string) refs.Script {
	script := refs.Script{Source: source, Globals: map[string]any{}}
	maps.Copy(script.Globals, e.globals)
	return script
}
