package connect

import (
	"context"

	"tabwire/cdp/allowlist"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/session"
)

// RefuseIfOutside refuses to read or act on a tab that is outside the allowed domains.
func RefuseIfOutside(ctx context.Context, open *tab.Tab, allowed allowlist.Lists) error {
	if len(allowed) == 0 {
		return nil
	}
	info, err := open.Info(ctx)
	if err == nil && allowed.Check(info.URL) != nil {
		return fault.New(allowlist.Code, "the tab is at %s, which is outside the allowed domains", allowlist.Site(info.URL)).
			WithHint("tabwire goto URL    # on an allowed domain")
	}
	return err
}

// leavesPage reports whether the command only takes the tab off its page, which is the way back inside.
func (s Setup) leavesPage(handle session.Handle) bool {
	if s.Closes {
		return handle.Own()
	}
	return s.Leaves || handle.Fresh
}

// restrict keeps a tab to the allowed domains, or frees it from those of a batch's earlier step.
func (t *Tabs) restrict(ctx context.Context, open *tab.Tab, setup Setup) (*allowlist.Guard, error) {
	if len(setup.Allowed) == 0 && !open.Restricted() {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, setup.Timeout)
	defer cancel()
	guard := t.guards.Around(open)
	if open.Browser.Endpoint.ReadOnly() {
		// The command can cause no request, and may not stop the person's.
		open.Restrict(setup.Allowed.Check)
		return guard, nil
	}
	return guard, guard.Set(ctx, setup.Allowed)
}
