// Package connect makes a tab ready for a command: it checks that the command may work there, and switches on the
// allow list, the routes and the emulation, which last only as long as a connection.
package connect

import (
	"context"
	"sync"
	"time"

	"tabwire/cdp/allowlist"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
	"tabwire/refs"
	"tabwire/session"
)

// Tabs is what one process has switched on in its tabs. Commands on different tabs may use it at once.
type Tabs struct {
	pool     *session.Pool
	guards   allowlist.Guards
	routed   sync.Map // each *tab.Tab's routed
	emulated sync.Map // each *tab.Tab's *emulated

	mu    sync.Mutex // guards pages
	pages map[*tab.Tab]*refs.Page
}

// NewTabs is for the tabs of a pool.
func NewTabs(pool *session.Pool) *Tabs { return &Tabs{pool: pool, pages: map[*tab.Tab]*refs.Page{}} }

// Setup is what a command asks of a tab.
type Setup struct {
	// These are as in the verb's row.
	Acts, Leaves, Closes, Bare, SetsEmulation bool

	Allowed allowlist.Lists
	Routes  intercept.Routes
	// Secret fetches the value of an emulated header.
	Secret func(ctx context.Context, ref string) (string, error)
	// Timeout bounds calls that only a stuck tab is slow to answer.
	Timeout time.Duration
}

// Prepare costs nothing if there is nothing to switch on. The guard is nil unless an allow list holds, or did.
func (t *Tabs) Prepare(ctx context.Context, handle session.Handle, setup Setup) (guard *allowlist.Guard, err error) {
	if setup.Acts {
		if err := handle.Tab.Browser.RefuseIfReadOnly(ctx, handle.Tab.Session); err != nil {
			return nil, err
		}
		if err := t.RefuseIfPaused(handle); err != nil {
			return nil, err
		}
	}
	if !setup.leavesPage(handle) {
		if err := RefuseIfOutside(ctx, handle.Tab, setup.Allowed); err != nil {
			return nil, err
		}
	}
	if setup.Bare {
		return nil, nil
	}
	if guard, err = t.restrict(ctx, handle.Tab, setup); err != nil {
		return guard, err
	}
	if err := t.route(ctx, handle.Tab, setup.Routes); err != nil || setup.SetsEmulation {
		return guard, err
	}
	return guard, t.emulateStored(ctx, handle, setup)
}

// Page is a tab's page, which all the commands of the process share.
func (t *Tabs) Page(open *tab.Tab) *refs.Page {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pages[open] == nil {
		t.pages[open] = refs.NewPage(open, t.pool.Bookmarks.TabStore(open.ID))
	}
	return t.pages[open]
}
