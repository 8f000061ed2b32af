package intercept

import (
	"net/http"
	"strings"
)

// EmptyPageRule is the name of every EmptyPage, so that each replaces the last.
const EmptyPageRule = "empty-page"

// EmptyPage answers every document with an empty one at an origin, so that a tab can be there without its server
// hearing of it or its scripts running.
func EmptyPage(origin string) Rule {
	scheme, _, _ := strings.Cut(origin, ":")
	return Rule{Name: EmptyPageRule, Type: Document, Decide: func(held Request) Decision {
		// The browser tries https first, and gives that up when it is sent back.
		if !strings.HasPrefix(held.URL, scheme+":") {
			return Decision{Mock: &Mock{Status: http.StatusTemporaryRedirect, Header: http.Header{"Location": {origin}}}}
		}
		return Decision{Mock: &Mock{Status: http.StatusOK, Header: http.Header{"Content-Type": {"text/html"}, "Cache-Control": {"no-store"}}}}
	}}
}
