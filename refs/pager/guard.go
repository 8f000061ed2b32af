package pager

import (
	"context"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"

	"tabwire/cdp/inflight"
	"tabwire/cdp/intercept"
	"tabwire/internal/fault"
	"tabwire/internal/lexicon"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/refs"
)

// guard stops what a press sends by script, if turning a page would not send it. Many pagers do query by POST.
type guard struct {
	site string
	// mayPost allows a form, as the numbered pagers of ASP.NET send one.
	mayPost bool
	// strict allows no write at all.
	strict bool

	mu      sync.Mutex // guards the fields below
	left    bool       // what a new page sends is its own doing
	stopped *intercept.Request
}

// during runs a press, and waits for what it sets off.
func (g *guard) during(ctx context.Context, page *refs.Page, element *refs.Element, press func() error) error {
	interceptor := page.Tab.Interceptor()
	if element.Frame.Session != page.Tab.Session {
		interceptor.Cover(element.Frame.Session)
	}
	for _, kind := range []string{intercept.Document, "XHR", "Fetch"} {
		rule := intercept.Rule{Name: "pager-" + kind, Type: kind, Decide: func(request intercept.Request) intercept.Decision {
			return g.decide(request, request.FrameID == page.Tab.MainFrame() || request.FrameID == element.Frame.ID)
		}}
		defer interceptor.Remove(rule.Name)
		if err := interceptor.Set(ctx, rule); err != nil {
			return err
		}
	}
	err := press()
	if err == nil {
		err = page.Settle(ctx)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.stopped == nil {
		return err
	}
	return fault.New("no_next_page", "%s tried to send %s %s, which was stopped, as it may do more than turn the page",
		element.Label(), quote.Line(g.stopped.Method), quote.Line(secret.MaskURL(g.stopped.URL))).
		WithHint("tabwire click %s    # if that is what you want", element.Ref)
}

func (g *guard) decide(request intercept.Request, inOwnFrame bool) intercept.Decision {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.left && g.forbids(request, inOwnFrame) {
		g.stopped = &request
		return intercept.Decision{Block: fault.New("no_next_page", "turning a page sends nothing")}
	}
	g.left = g.left || (inOwnFrame && request.Type == intercept.Document)
	return intercept.Decision{}
}

func (g *guard) forbids(request intercept.Request, inOwnFrame bool) bool {
	address, err := url.Parse(request.URL)
	if err != nil || !inflight.IsWriteMethod(request.Method) {
		return false
	}
	// What goes to another site in no API's manner is telemetry.
	toAPI := origin.Of(request.URL) == g.site || request.Header.Get("Authorization") != "" || strings.Contains(request.Header.Get("Content-Type"), "json")
	if request.Type == intercept.Document {
		return !g.mayPost && (inOwnFrame || toAPI)
	}
	return request.Method == http.MethodDelete || (toAPI && (g.strict || lexicon.OfMarkup(path.Base(address.Path)).Has(lexicon.ActingPath)))
}
