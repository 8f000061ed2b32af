package verb

import (
	"context"
	"maps"
	"time"

	"tabwire/cdp/allowlist"
	"tabwire/cdp/inflight"
	"tabwire/cdp/tab"
	"tabwire/internal/secret"
	"tabwire/playbooks/record"
	"tabwire/refs"
	"tabwire/refs/view"
	"tabwire/session"
)

// Invocation is a command that is ready to run.
type Invocation struct {
	Verb    *Verb
	Command Command
	Options Options
	// Globals are given to any script that the command runs, as a playbook's vars are.
	Globals map[string]any
	// Step is set for a playbook's step: it has the fingerprint, the secrets and the origins.
	Step *Step
	// DeferView, if set, is told of an action whose view was left for the end of a batch.
	DeferView func(page *refs.Page, options Options, navigated bool)
	// OnTab, if set, is called once the command has a tab that is ready, before it works there.
	OnTab func(ctx context.Context, env *Env) error
	// Given reads back the arguments of a command that was typed, once it has run. Only such a one is logged.
	Given func(*Env) []record.Arg
}

// Env is what one command works with. It opens the tab on first use.
type Env struct {
	*Process
	Invocation

	// Handle is nil until the command has a tab.
	Handle *session.Handle
	// Allowed are the lists of domains that the command must keep to. Guard holds its tab to them, and is nil without any.
	Allowed allowlist.Lists
	Guard   *allowlist.Guard
	// ElementTimeout is how long an element gets to become ready, and Deadline when the command must end.
	ElementTimeout time.Duration
	Deadline       time.Time

	// Capture and Observer are set while the command is to be logged. A recorded step has a Capture too.
	Capture  *refs.Capture
	Observer Observer
	// DialogAnswer and SecretHeaders are what the command used, for its entry in the log.
	DialogAnswer  *tab.Answer
	SecretHeaders []secret.Header

	page           *refs.Page
	awaitsApproval bool
	secrecy        *refs.Secrecy
	secretsUsed    []string // the secrets that the command gives to the browser
}

// Observer looks at the page around each action that gives it input.
type Observer interface {
	// Before returns the readings that are to go along with the action, as in refs.Acting. Either may be nil.
	Before(ctx context.Context, env *Env, page *refs.Page) (before, after func())
	// After is called if the action succeeded. seen is its view, if it has one.
	After(ctx context.Context, env *Env, page *refs.Page, outcome refs.Outcome, sent []inflight.Write, seen *view.View)
}

// NewEnv checks the global flags that have a syntax of their own. It reaches no browser.
func NewEnv(process *Process, call Invocation) (env *Env, err error) {
	env = &Env{Process: process, Invocation: call}
	env.confineSecrets()
	if _, err = connectionHeader(call.Options.CDPHeader); err == nil {
		env.Allowed, err = call.Options.allowed()
	}
	return env, err
}

// WithoutTab is the same command with no tab yet.
func (e *Env) WithoutTab() *Env {
	return &Env{Process: e.Process, Invocation: Invocation{Options: e.Options, Verb: e.Verb}, Allowed: e.Allowed}
}

// WillAct is for a verb that acts only with certain flags. Call it before the tab is used.
func (e *Env) WillAct() {
	acting := *e.Verb
	acting.Acts, e.Verb = true, &acting
}

// InSequence reports whether the command is a step of a batch, a pipe or a playbook.
func (e *Env) InSequence() bool { return e.Step != nil || e.DeferView != nil }

// Script prepares a user's JavaScript, with the globals that the command's runner gives to all scripts.
func (e *Env) Script(source string) refs.Script {
	script := refs.Script{Source: source, Globals: map[string]any{}}
	maps.Copy(script.Globals, e.Globals)
	return script
}
