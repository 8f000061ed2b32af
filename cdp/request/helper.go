package request

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
)

// Helper is a page that no person sees, with the cookies of a tab. The browser closes it when the connection ends,
// so not even a killed command leaves it behind.
type Helper struct {
	origin
	browser *cdp.Session
	// throwaway is the browser context that was made for it, if any.
	throwaway string
	// localNetworkBlocked says that the browser has kept a request from the local network, before sending any of it.
	localNetworkBlocked atomic.Bool
}

// NewHelper opens a blank helper beside a tab.
func NewHelper(ctx context.Context, beside *tab.Tab) (*Helper, error) {
	params, err := beside.InContext(ctx, cdp.Params{})
	if err != nil {
		return nil, err
	}
	return openHelper(ctx, beside.Browser, params)
}

// newAnonymousHelper opens one that has no cookies at all.
func newAnonymousHelper(ctx context.Context, browser *cdp.Browser) (*Helper, error) {
	created, err := browser.Call(ctx, "Target.createBrowserContext", cdp.Params{"disposeOnDetach": true})
	if err != nil {
		return nil, err
	}
	id := created.Get("browserContextId").Str
	helper, err := openHelper(ctx, browser, cdp.Params{"browserContextId": id})
	if err == nil {
		helper.throwaway = id
	}
	return helper, err
}

func openHelper(ctx context.Context, in *cdp.Browser, params cdp.Params) (*Helper, error) {
	browser, err := in.Session(ctx)
	if err != nil {
		return nil, err
	}
	params["url"], params["background"], params["hidden"] = "about:blank", true, true
	created, err := browser.Call(ctx, "Target.createTarget", params)
	if err != nil {
		return nil, err
	}
	helper := &Helper{browser: browser, origin: origin{frameID: created.Get("targetId").Str}}
	attached, err := browser.Call(ctx, "Target.attachToTarget", cdp.Params{"targetId": helper.frameID, "flatten": true})
	if err != nil {
		helper.Close()
		return nil, err
	}
	helper.session = browser.Child(attached.Get("sessionId").Str)
	helper.interceptor = intercept.New(helper.session)
	helper.session.Listen(func(event cdp.Event) {
		if event.SessionID == helper.session.ID() && event.Method == "Network.loadingFailed" {
			cause := event.Params.Get("corsErrorStatus.corsError").Str
			helper.localNetworkBlocked.Store(strings.Contains(cause, "LocalNetwork") || strings.Contains(cause, "PrivateNetwork"))
		}
	})
	return helper, nil
}

// NewObject runs a function in the helper, and holds the object that it returns.
func (h *Helper) NewObject(ctx context.Context, function string) (cdp.Object, error) {
	return h.session.NewObject(ctx, h.frameID, function)
}

// Close closes the page.
func (h *Helper) Close() {
	h.browser.Send("Target.closeTarget", cdp.Params{"targetId": h.frameID})
	if h.throwaway != "" {
		h.browser.Send("Target.disposeBrowserContext", cdp.Params{"browserContextId": h.throwaway})
	}
}

// sendFromOrigin gives the helper an inert document at a request's origin, and sends the request from there.
// The document is made up, so that no server hears of it, unless it must be served: over plain http, only one that
// came from the local network may ask anything of it. It is then the site's icon, which browsers ask for anyway.
func (h *Helper) sendFromOrigin(ctx context.Context, request Request, served bool) (*Response, error) {
	parsed, err := url.Parse(request.URL)
	if err != nil {
		return nil, cannotSend(request.URL)
	}
	icon := parsed.Scheme + "://" + parsed.Host + "/favicon.ico"
	rule := intercept.EmptyPage(icon)
	if served {
		rule.Decide = func(intercept.Request) intercept.Decision { return intercept.Decision{Capture: releaseInert} }
	}
	h.localNetworkBlocked.Store(false)
	h.session.Send("Network.enable", nil)
	h.session.Send("Network.setBypassServiceWorker", cdp.Params{"bypass": true})
	err = h.interceptor.Set(ctx, rule)
	if err == nil {
		err = h.session.Do(ctx, "Page.navigate", cdp.Params{"url": icon})
	}
	if cdp.Refused(err) {
		err = cannotSend(request.URL)
	}
	if err != nil {
		return nil, err
	}
	return h.send(ctx, request)
}

// releaseInert makes plain text of any answer, so that it neither runs, redirects nor downloads.
func releaseInert(response *intercept.Response) {
	response.Status, response.Header = http.StatusOK, nil
	response.ReleaseWith(http.Header{"Content-Type": {"text/plain"}, "X-Content-Type-Options": {"nosniff"}})
}
