package tab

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
