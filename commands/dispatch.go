package commands

import (
	"context"
	"io"
	"runtime/debug"
	"sync"
	"time"

	"tabwire/cdp/fence"
	"tabwire/cdp/tab"
	"tabwire/commands/trace"
	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/secret"
	"tabwire/refs"
	"tabwire/session"
)

const (
	elementTimeout = 5 * time.Second
	longTimeout    = 30 * time.Second
	// After the deadline, a command has this long to see where things stand and say so.
	reportGrace = time.Second
)

// Streams are a process's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Process is what the commands of one process share: one command, or all those of a batch or playbook.
// Commands on different tabs may run at once.
type Process struct {
	Streams
	Home home.Dir
	Pool *session.Pool
	// Secrets are masked in everything that is printed.
	Secrets *secret.Redactor

	routes routeTable
	asking sync.Mutex // held while the person answers a question

	fences   fence.Fences
	emulated sync.Map // each *tab.Tab's *emulated

	mu    sync.Mutex // guards pages
	pages map[*tab.Tab]*refs.Page
}

// Main runs one command line and returns its exit status.
func Main(ctx context.Context, words []string, streams Streams) int {
	process := &Process{Streams: streams, Secrets: &secret.Redactor{}, pages: map[*tab.Tab]*refs.Page{}}
	call, err := Parse(words, environmentOptions())
	if err == nil {
		process.Home, err = home.Find()
	}
	var result Result
	if err == nil {
		process.Pool = session.NewPool(process.Home)
		process.Pool.Secrets = process.Secrets
		process.Pool.OnPrompt = process.notePrompt
		defer process.Pool.Close()
		defer process.leaveTabs(ctx)
		if call.Options.Debug {
			process.Pool.Trace = trace.To(streams.Err, process.Secrets)
		}
		result, err = process.Execute(ctx, call)
	}
	return process.Print(call.Options, result, err)
}

// Execute runs one command under its deadline. Every command passes through here, from whichever interface.
func (p *Process) Execute(ctx context.Context, call Invocation) (result Result, err error) {
	// Go's own exit status for a panic is 2, which here means drift.
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.Failed("internal", "tabwire crashed: %v\n%s", cause, debug.Stack()).WithHint("this is a bug in tabwire; please report it")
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
	if err := env.openNotes(call); err != nil {
		return Result{}, err
	}
	result, err = call.Command.Run(ctx, env)
	result, err = env.reportFence(ctx, result, err)
	if call.Step != nil {
		call.Step.reachedTab = env.handle != nil
	}
	err = refs.Final(err)
	env.closeNotes(ctx, call, result, err)
	return result, err
}

func (p *Process) pageOf(open *tab.Tab) *refs.Page {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pages[open] == nil {
		p.pages[open] = refs.NewPage(open, p.Pool.Bookmarks.Ledger(open.ID))
	}
	return p.pages[open]
}
