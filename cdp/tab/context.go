package tab

import (
	"context"

	"tabwire/cdp"
)

// InContext adds the tab's browser context to the parameters of a call on the browser. The default context is
// named by leaving it out: the browser refuses its id.
func (t *Tab) InContext(ctx context.Context, params cdp.Params) (cdp.Params, error) {
	info, err := t.Call(ctx, "Target.getTargetInfo", nil)
	if err != nil {
		return nil, err
	}
	contexts, err := t.Browser.Call(ctx, "Target.getBrowserContexts", nil)
	if own := info.Get("targetInfo.browserContextId").Str; own != contexts.Get("defaultBrowserContextId").Str {
		params["browserContextId"] = own
	}
	return params, err
}
