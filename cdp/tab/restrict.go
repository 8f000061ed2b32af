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

// Sift returns those of the new tabs that a page announced which may stay open.
type Sift func(ctx context.Context, announced []cdp.Target) []cdp.Target

// SiftNewTabs has every watch report only the new tabs that pass.
func (t *Tab) SiftNewTabs(sift Sift) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sift = sift
}

func (t *Tab) siftNewTabs(ctx context.Context, announced []cdp.Target) []cdp.Target {
	t.mu.Lock()
	sift := t.sift
	t.mu.Unlock()
	if sift == nil || len(announced) == 0 {
		return announced
	}
	return sift(ctx, announced)
}
