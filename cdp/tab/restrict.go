package tab

import (
	"context"

	"tabwire/cdp"
)

// Restrict sets the check that every address must pass before the tab is sent to it, or a frame at it is read.
// Not every page comes by a request that could be intercepted: files, and pages kept for the back button, do not.
func (t *Tab) Restrict(check func(url string) error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.restriction = check
}

// Restricted reports whether there is a check to pass.
func (t *Tab) Restricted() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.restriction != nil
}

// Permits fails for an address that the tab's restriction rules out.
func (t *Tab) Permits(url string) error {
	t.mu.Lock()
	check := t.restriction
	t.mu.Unlock()
	if check == nil {
		return nil
	}
	return check(url)
}

// NewTabFilter returns those of the new tabs that a page announced which may stay open.
type NewTabFilter func(ctx context.Context, announced []cdp.Target) []cdp.Target

// FilterNewTabs has every watch report only the new tabs that pass.
func (t *Tab) FilterNewTabs(tabFilter NewTabFilter) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tabFilter = tabFilter
}

func (t *Tab) filterNewTabs(ctx context.Context, announced []cdp.Target) []cdp.Target {
	t.mu.Lock()
	tabFilter := t.tabFilter
	t.mu.Unlock()
	if tabFilter == nil || len(announced) == 0 {
		return announced
	}
	return tabFilter(ctx, announced)
}
