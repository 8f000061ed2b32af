package verb

import (
	"fmt"
	"io"
	"sync"

	"tabwire/cdp/intercept"
	"tabwire/commands/connect"
	"tabwire/commands/trace"
	"tabwire/internal/home"
	"tabwire/internal/secret"
	"tabwire/session"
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
	Table Table
	Guide string // SKILL.md, for an agent
	Home  home.Dir
	Pool  *session.Pool
	Tabs  *connect.Tabs
	// Secrets are masked in everything that is printed.
	Secrets *secret.Redactor

	asking *sync.Mutex      // held while the person answers a question
	routes intercept.Routes // those of the batch

}

// NewProcess returns a process that can print. Open makes it ready to execute.
func NewProcess(table Table, streams Streams) *Process {
	return &Process{Streams: streams, Table: table, Secrets: &secret.Redactor{}, asking: &sync.Mutex{}}
}

// Open finds the home folder. No browser is reached until a command needs one.
func (p *Process) Open(options Options) (err error) {
	if p.Home, err = home.Find(); err != nil {
		return err
	}
	p.Pool = session.NewPool(p.Home)
	p.Tabs = connect.NewTabs(p.Pool)
	p.Pool.Secrets, p.Pool.OnPrompt = p.Secrets, p.announcePrompt
	if options.Debug {
		p.Pool.Trace = trace.To(p.Err, p.Secrets)
	}
	return nil
}

// Fork returns the same process with connections of its own, for a worker. It must be closed too.
func (p *Process) Fork() *Process {
	fork := *p
	fork.Pool = session.NewPool(p.Home)
	fork.Tabs = connect.NewTabs(fork.Pool)
	fork.Pool.Secrets, fork.Pool.OnPrompt, fork.Pool.Trace = p.Secrets, p.Pool.OnPrompt, p.Pool.Trace
	fork.Pool.Verb = p.Pool.Verb
	return &fork
}

// Close hangs up.
func (p *Process) Close() {
	if p.Pool != nil {
		p.Pool.Close()
	}
}

func (p *Process) announcePrompt() {
	fmt.Fprintln(p.Err, "waiting for you to press Allow in the browser. It asks once for each tabwire process: "+
		"tabwire share needs one approval for all commands, batch, pipe and replay one for all their steps, and a managed profile (no --cdp) needs none")
}
