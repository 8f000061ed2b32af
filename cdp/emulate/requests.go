package emulate

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
)

const (
	headersRule = "emulated-headers"
	placeRule   = "emulated-place"
)

// permitPlace lets the sites that this tab visits ask where they are, until the connection ends. A permission for all
// origins would give the real position to every other tab.
func (e *Emulator) permitPlace(ctx context.Context, wanted bool) error {
	if !wanted {
		e.tab.Interceptor().Remove(placeRule)
		return nil
	}
	info, err := e.tab.Call(ctx, "Target.getTargetInfo", nil)
	if err != nil {
		return err
	}
	contexts, err := e.tab.Browser.Call(ctx, "Target.getBrowserContexts", nil)
	if err != nil {
		return err
	}
	permit := func(address string) {
		params := cdp.Params{"permission": cdp.Params{"name": "geolocation"}, "setting": "granted", "origin": origin.Of(address)}
		// The default context is named by leaving its id out.
		if id := info.Get("targetInfo.browserContextId").Str; id != "" && strings.Contains(contexts.Get("browserContextIds").Raw, id) {
			params["browserContextId"] = id
		}
		if params["origin"] != "" {
			e.tab.Send("Browser.setPermission", params)
		}
	}
	permit(info.Get("targetInfo.url").Str)
	return e.tab.Intercept(ctx, intercept.Rule{Name: placeRule, Type: intercept.Document, Decide: func(request intercept.Request) intercept.Verdict {
		if request.FrameID == e.tab.ID {
			permit(request.URL)
		}
		return intercept.Verdict{}
	}})
}

// addHeaders goes by each request's own address, so that a redirect or a third party never gets another's header.
func (e *Emulator) addHeaders(ctx context.Context, byOrigin map[string]http.Header) error {
	if len(byOrigin) == 0 {
		e.tab.Interceptor().Remove(headersRule)
		return nil
	}
	return e.tab.Intercept(ctx, intercept.Rule{Name: headersRule, Decide: func(request intercept.Request) intercept.Verdict {
		return intercept.Verdict{Header: byOrigin[origin.Of(request.URL)]}
	}})
}

// CheckHeader refuses the headers that the browser sets itself. It would hold a request with one of them for good.
func CheckHeader(name string) error {
	reserved := []string{"Connection", "Content-Length", "Cookie", "Cookie2", "Host", "Keep-Alive", "Set-Cookie", "Te", "Trailer", "Transfer-Encoding", "Upgrade"}
	if slices.Contains(reserved, name) || strings.HasPrefix(name, "Proxy-") {
		return fault.Usage("bad_header", "the browser sets the header %s itself", name).WithHint("leave it out; for a cookie, use tabwire cookies set")
	}
	return nil
}
