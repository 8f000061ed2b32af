package intercept

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Route blocks or mocks the requests whose URL fits a pattern.
type Route struct {
	Pattern string
	Method  string // empty for any
	Mock    *Mock  // nil to block
	matcher *regexp.Regexp
}

// NewRoute reads a pattern. Plain text may stand anywhere in the URL. With a *, which stands for anything, the
// pattern must reach to the URL's end or to its query, so that *.js leaves .json alone.
func NewRoute(pattern, method string, mock *Mock) *Route {
	expression := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "")), `\*`, ".*")
	if strings.Contains(pattern, "*") {
		expression += `(\?.*)?$`
	}
	return &Route{Pattern: pattern, Method: strings.ToUpper(method), Mock: mock, matcher: regexp.MustCompile(expression)}
}

// Routes are tried from the latest to the first.
type Routes []*Route

// Decide gives the decision of the latest route that fits.
func (routes Routes) Decide(request Request) Decision {
	method, preflight := request.Method, false
	if asked := request.Header.Get("Access-Control-Request-Method"); asked != "" && method == http.MethodOptions {
		method, preflight = asked, true
	}
	for _, route := range slices.Backward(routes) {
		switch {
		case (route.Method != "" && route.Method != method) || !route.matcher.MatchString(request.URL):
		case route.Mock == nil:
			return Decision{Block: fault.New("blocked", "the route %s blocks the request", quote.Text(route.Pattern)).
				WithHint("route %s --remove", quote.Shell(route.Pattern))}
		case preflight:
			return Decision{Mock: &Mock{Status: http.StatusNoContent, Header: corsConsent(request, method, nil)}}
		default:
			mock := *route.Mock
			mock.Header = Overlay(corsConsent(request, method, mock.Header), mock.Header)
			return Decision{Mock: &mock}
		}
	}
	return Decision{}
}

// corsConsent lets a page read a mock that stands in for another site, and keeps the browser from remembering it.
func corsConsent(request Request, method string, exposed http.Header) http.Header {
	header := http.Header{"Cache-Control": {"no-cache"}}
	if origin := request.Header.Get("Origin"); origin != "" {
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Allow-Credentials", "true")
		header.Set("Access-Control-Allow-Methods", method)
		header.Set("Access-Control-Allow-Headers", request.Header.Get("Access-Control-Request-Headers"))
		header.Set("Access-Control-Expose-Headers", strings.Join(slices.Sorted(maps.Keys(exposed)), ", "))
		header.Set("Access-Control-Max-Age", "0")
	}
	return header
}
