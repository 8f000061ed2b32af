package verb

import (
	"io"
	"sync"

	"tabwire/cdp/allowlist"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
	"tabwire/commands/trace"
	"tabwire/internal/home"
	"tabwire/internal/secret"
	"tabwire/refs"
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
	Home  home.Dir
	Pool  *session.Pool
	// Secrets are masked in everything that is printed.
	Secrets *secret.Redactor

	asking sync.Mutex       // held while the person answers a question
	routes intercept.Routes // those of the batch

	guards   allowlist.Guards
	routed   sync.Map // each *tab.Tab's intercept.Routes
	emulated sync.Map // each *tab.Tab's *emulated

	mu    sync.Mutex // guards pages
	pages map[*tab.Tab]*refs.Page
}

// NewProcess returns a process that can print. Open makes it ready to execute.
func NewProcess(table Table, streams Streams) *Process {
	return &Process{Streams: streams, Table: table, Secrets: &secret.Redactor{}, pages: map[*tab.Tab]*refs.Page{}}
}

// Open finds the home folder. No browser is reached until a command needs one.
func (p *Process) Open(options Options) (err error) {
	if p.Home, err = home.Find(); err != nil {
		return err
	}
	p.Pool = session.NewPool(p.Home)
	p.Pool.Secrets, p.Pool.OnPrompt = p.Secrets, p.notePrompt
	if options.Debug {
		p.Pool.Trace = trace.To(p.Err, p.Secrets)
	}
	return nil
}

// Close hangs up.
func (p *Process) Close() {
	if p.Pool != nil {
		p.Pool.Close()
	}
}

// PageOf is a tab's page, which all the commands of the process share.
func (p *Process) PageOf(open *tab.Tab) *refs.Page {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pages[open] == nil {
		p.pages[open] = refs.NewPage(open, p.Pool.Bookmarks.TabStore(open.ID))
	}
	return p.pages[open]
}
