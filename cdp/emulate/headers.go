package emulate

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"tabwire/cdp/intercept"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
)

const headersRule = "emulated-headers"

// addHeaders goes by each request's own address, so that a redirect or a third party never gets another's header.
func (e *Emulator) addHeaders(ctx context.Context, byOrigin map[string]http.Header) error {
	if len(byOrigin) == 0 {
		e.tab.Interceptor().Remove(headersRule)
		return nil
	}
	return e.tab.Intercept(ctx, intercept.Rule{Name: headersRule, Decide: func(request intercept.Request) intercept.Decision {
		return intercept.Decision{Header: byOrigin[origin.Of(request.URL)]}
	}})
}

// CheckHeader refuses the headers that the browser sets itself. It would hold a request with one of them for good.
func CheckHeader(name string) error {
	reserved := []string{"Connection", "Content-Length", "Cookie", "Cookie2", "Host", "Keep-Alive", "Set-Cookie", "Te", "Trailer", "Transfer-Encoding", "Upgrade"}
	if slices.Contains(reserved, name) || strings.HasPrefix(name, "Proxy-") {
		return fault.New("bad_header", "the browser sets the header %s itself", name).WithHint("leave it out; for a cookie, use tabwire cookies set")
	}
	return nil
}
