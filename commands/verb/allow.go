package verb

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tabwire/cdp/fence"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/session"
)

// allowed is every list of domains that the command must keep to.
func (o Options) allowed() (fence.Lists, error) {
	var lists fence.Lists
	for _, text := range o.domainLists() {
		list, err := fence.ParseList(text)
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

// raiseFence keeps a tab to the allowed domains, or frees it from those of a batch's earlier step.
func (e *Env) raiseFence(ctx context.Context, open *tab.Tab) error {
	if len(e.Allowed) == 0 && !open.Restricted() {
		return nil
	}
	ctx, cancel := e.briefly(ctx)
	defer cancel()
	e.fence = e.fences.Around(open)
	return e.fence.Set(ctx, e.Allowed)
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
		return fault.Failed(fence.Code, "the tab is at %s, which is outside the allowed domains", fence.Site(info.URL)).
			WithHint("tabwire goto URL    # on an allowed domain")
	}
	return err
}

// reportFence adds what the fence stopped to a command's outcome. Of a tab that has got outside all the same, as by
// a script's history.back(), nothing is shown.
func (e *Env) reportFence(ctx context.Context, result Result, err error) (Result, error) {
	if e.fence == nil || e.Handle == nil || len(e.Allowed) == 0 {
		return result, err
	}
	stopped := e.fence.Conclude(ctx)
	asking, cancel := context.WithTimeout(context.WithoutCancel(ctx), reportGrace)
	defer cancel()
	if outside := e.checkWhere(asking, e.Handle.Tab); fault.Is(outside, fence.Code) {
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
