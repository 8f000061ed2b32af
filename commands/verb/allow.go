package verb

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tabwire/cdp/allowlist"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/session"
)

// allowed is every list of domains that the command must keep to.
func (o Options) allowed() (allowlist.Lists, error) {
	var lists allowlist.Lists
	for _, text := range o.domainLists() {
		list, err := allowlist.ParseList(text)
		if err != nil {
			return nil, err
		}
		lists = append(lists, list)
	}
	return lists, nil
}

func (o Options) domainLists() []string {
	if len(o.AllowDomains) == 0 {
		return o.outerDomains
	}
	return append(slices.Clip(o.outerDomains), strings.Join(o.AllowDomains, ","))
}

// refuseIfOutside refuses to read or act on a tab that is already outside the allowed domains.
func (e *Env) refuseIfOutside(ctx context.Context, handle session.Handle) error {
	if len(e.Allowed) == 0 || e.leavesPage(handle) {
		return nil
	}
	return e.checkWhere(ctx, handle.Tab)
}

// enforceAllowlist keeps a tab to the allowed domains, or frees it from those of a batch's earlier step.
func (e *Env) enforceAllowlist(ctx context.Context, open *tab.Tab) error {
	if len(e.Allowed) == 0 && !open.Restricted() {
		return nil
	}
	ctx, cancel := e.briefly(ctx)
	defer cancel()
	e.guard = e.guards.Around(open)
	return e.guard.Set(ctx, e.Allowed)
}

// leavesPage reports whether the command only takes the tab off its page, which is the way back inside.
func (e *Env) leavesPage(handle session.Handle) bool {
	if e.Verb.Name == "close" {
		return handle.Own()
	}
	return e.Verb.Leaves || handle.Fresh
}

func (e *Env) checkWhere(ctx context.Context, open *tab.Tab) error {
	info, err := open.Info(ctx)
	if err == nil && e.Allowed.Check(info.URL) != nil {
		return fault.New(allowlist.Code, "the tab is at %s, which is outside the allowed domains", allowlist.Site(info.URL)).
			WithHint("tabwire goto URL    # on an allowed domain")
	}
	return err
}

// reportBlocked adds what the allow list stopped to a command's outcome. Of a tab that has got outside all the same, as by
// a script's history.back(), nothing is shown.
func (e *Env) reportBlocked(ctx context.Context, result Result, err error) (Result, error) {
	if e.guard == nil || e.Handle == nil || len(e.Allowed) == 0 {
		return result, err
	}
	stopped := e.guard.Conclude(ctx)
	asking, cancel := context.WithTimeout(context.WithoutCancel(ctx), reportGrace)
	defer cancel()
	if outside := e.checkWhere(asking, e.Handle.Tab); fault.Is(outside, allowlist.Code) {
		return Result{}, cmp.Or(stopped.Navigation, err, outside)
	}
	if len(stopped.Sites) > 0 && e.Verb.Acts && result.Data != nil {
		result.Data["blocked_requests"] = stopped.Sites
		// The view is a person's or a model's to read; a value on stdout may be a script's.
		if _, shown := result.Data["view"]; shown {
			result.Text += "\nblocked requests to " + strings.Join(stopped.Sites, ", ") + " (outside the allowed domains)"
		}
	}
	return result, cmp.Or(stopped.Navigation, err)
}
