// Package refs works with a page's elements: it finds them, gives them refs, acts on them and sees what follows.
// The script in js/ gathers facts; the Go code retries, decides and words the outcome.
package refs

import (
	"context"
	"time"

	"tabwire/cdp/tab"
	"tabwire/cdp/traffic"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

// TabStore is what the commands on one tab share.
type TabStore interface {
	// Update reads the tab's state into state, runs change while no other process can, and writes it back.
	Update(ctx context.Context, state any, change func() error) error
	// TakeTurn waits until no other command is sending input to the tab.
	TakeTurn(ctx context.Context) (done func(), err error)
}

// tabState is what must outlast a document.
type tabState struct {
	NextRef     int              `json:"next_ref"`
	Boilerplate view.Boilerplate `json:"furniture,omitzero"`
	Pointer     *pointer         `json:"pointer,omitempty"`
	Worlds      map[string]world `json:"worlds,omitempty"` // by frame id
}

// Page is the content of a tab, across its navigations. It serves one command at a time.
type Page struct {
	Tab *tab.Tab
	// ElementTimeout is how long an element gets to become ready.
	ElementTimeout time.Duration
	// Deadline is when all waiting ends. The context's own comes a little later, to leave time for a report.
	Deadline time.Time
	// Secrecy is set while the command has a secret to enter.
	Secrecy *Secrecy
	// Capture is set while the command is to be logged, or is a recorded step.
	Capture *Capture

	store   TabStore
	main    *Frame
	scope   *Frame // where searches and views start
	frames  map[string]*Frame
	nextRef int
	action  *action
	scanned scannedTarget
	history *traffic.History
	held    *tabState // while the store is locked
	// See prefetch.go and background.go.
	rehearsal  *[]script.Request
	prefetched Prefetched
	ahead      *background
	// The tab counts the input that the protocol sends. These are what the script sent, and what its guards stopped.
	scriptedInputs, interceptedInputs int
}

// NewPage returns the page of a tab.
func NewPage(t *tab.Tab, store TabStore) *Page {
	p := &Page{Tab: t, store: store, frames: map[string]*Frame{}, history: traffic.NewHistory(t, script.PageFunction("requests"))}
	p.main = &Frame{ID: t.ID, Session: t.Session, page: p}
	p.scope = p.main
	return p
}

// Main is the tab's top frame.
func (p *Page) Main() *Frame { return p.main }

// Scope is the frame that -F chose, or else the top one.
func (p *Page) Scope() *Frame { return p.scope }

func (p *Page) remember(ctx context.Context, change func(*tabState) error) error {
	if p.held != nil {
		return change(p.held)
	}
	p.held = &tabState{}
	defer func() { p.held = nil }()
	return p.store.Update(ctx, p.held, func() error { return change(p.held) })
}
