package tab

import (
	"context"
	"slices"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

// InContext adds the tab's browser context to the parameters of a call on the browser. The default context is
// named by leaving it out: the browser refuses its id.
func (t *Tab) InContext(ctx context.Context, params cdp.Params) (cdp.Params, error) {
	info, err := t.Call(ctx, "Target.getTargetInfo", nil)
	if err != nil {
		return nil, err
	}
	contexts, err := t.Browser.Call(ctx, "Target.getBrowserContexts", nil)
	own, usual := info.Get("targetInfo.browserContextId").Str, contexts.Get("defaultBrowserContextId").Str
	switch {
	case slices.ContainsFunc(contexts.Get("browserContextIds").Array(), func(id gjson.Result) bool { return id.Str == own }):
		params["browserContextId"] = own
	case usual != "" && usual != own:
		return nil, fault.New("other_profile", "the tab is in an incognito window or a second profile, which the browser keeps from this command").
			WithHint("tabwire new URL    # opens the page in the main profile")
	}
	return params, err
}

// ContextID names the set of cookies and storage that the tab uses.
func (t *Tab) ContextID(ctx context.Context) (string, error) {
	info, err := t.Call(ctx, "Target.getTargetInfo", nil)
	return info.Get("targetInfo.browserContextId").Str, err
}
