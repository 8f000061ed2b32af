package verb

import (
	"context"
	"runtime/debug"

	"tabwire/internal/fault"
	"tabwire/playbooks/record"
	"tabwire/refs"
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
	// Given reads back the arguments of a command that was typed, once it has run. Only such a one is logged.
	Given func(*Env) []record.Arg
}

// Execute runs one command under its deadline. Every command passes through here, from whichever interface.
func (p *Process) Execute(ctx context.Context, call Invocation) (result Result, err error) {
	// Go's own exit status for a panic is 2, which here means drift.
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.New("internal", "tabwire crashed: %v\n%s", cause, debug.Stack()).WithHint("this is a bug in tabwire; please report it")
		}
	}()
	env := &Env{Process: p, Options: call.Options, Verb: call.Verb, Step: call.Step, globals: call.Globals, deferView: call.DeferView}
	env.confine()
	if err := env.readConnectionFlags(); err != nil {
		return Result{}, err
	}
	if call.Verb.Clock != OwnClock {
		var cancel context.CancelFunc
		ctx, cancel = env.StartClock(ctx, call.Verb.Clock)
		defer cancel()
	}
	if err := env.beginCapture(call); err != nil {
		return Result{}, err
	}
	result, err = call.Command.Run(ctx, env)
	result, err = env.reportBlocked(ctx, result, err)
	if call.Step != nil {
		call.Step.ReachedTab = env.Handle != nil
	}
	env.noticeSecrets(result)
	env.endCapture(ctx, call, result, err)
	return result, err
}
