// Package request makes HTTP requests through the browser, so that they have its cookies, proxy, certificates and
// network. Each is made from a document of its own origin, where neither CORS nor a page's policy stands in the way.
package request

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

// Request is what to ask for. Its URL is http(s), or a blob: or data: URL that the client's frame can read.
type Request struct {
	Method string
	URL    string
	// Header goes to the URL's own origin only, never to one that it redirects to.
	Header http.Header
	Body   []byte
	// Anonymous sends no cookies or HTTP login, and keeps none.
	Anonymous bool
}

// Response is the answer at the end of all redirects. A Body that breaks off gives an error, never an early end.
type Response struct {
	URL    string
	Status int
	Header http.Header
	Body   io.ReadCloser
}

// Client makes requests for one frame of a tab, under the tab's interception rules. Close it afterwards.
type Client struct {
	tab    *tab.Tab
	frame  origin
	helper *Helper
}

// New returns a client for a frame, which session reaches.
func New(t *tab.Tab, session *cdp.Session, frameID string) *Client {
	return &Client{tab: t, frame: origin{session: session, frameID: frameID, interceptor: t.Interceptor()}}
}

// Close ends whatever is still being read.
func (c *Client) Close() {
	if c.helper != nil {
		c.helper.Close()
	}
}

// Do sends a request and follows its redirects.
func (c *Client) Do(ctx context.Context, request Request) (*Response, error) {
	for range 1 + maxRedirects {
		response, err := c.send(ctx, request)
		if err != nil {
			return nil, err
		}
		location := response.Header.Get("Location")
		if location == "" || !IsRedirect(response.Status) {
			return response, nil
		}
		_ = response.Body.Close()
		if request, err = request.redirected(response.Status, location); err != nil {
			return nil, err
		}
	}
	return nil, fault.New("network_error", "%s redirects more than %d times", Shown(request.URL), maxRedirects).
		WithHint("a loop often means that a cookie is missing: log in, and leave out --auth none")
}

func (c *Client) send(ctx context.Context, request Request) (*Response, error) {
	if !IsWeb(request.URL) {
		return c.frame.send(ctx, request)
	}
	decision := c.tab.Interceptor().Decide(intercept.Request{
		Method: request.Method, URL: request.URL, Type: "XHR", FrameID: c.frame.frameID, Header: request.Header,
	})
	if decision.Block != nil {
		return nil, decision.Block
	}
	if mock := decision.Mock; mock != nil {
		return &Response{request.URL, mock.Status, mock.Header, io.NopCloser(bytes.NewReader(mock.Body))}, nil
	}
	request.Header = intercept.Overlay(decision.Header, request.Header)
	if response, err := c.frame.send(ctx, request); !fault.Is(err, notSent) {
		return response, err
	}
	return c.sendThroughHelper(ctx, request)
}

func (c *Client) sendThroughHelper(ctx context.Context, request Request) (response *Response, err error) {
	if c.helper == nil {
		if c.helper, err = NewHelper(ctx, c.tab); err != nil {
			return nil, err
		}
	}
	if response, err = c.helper.sendFromOrigin(ctx, request, false); err == nil || !c.helper.localNetworkBlocked.Load() {
		return response, err
	}
	if request.Anonymous {
		// A navigation always carries the cookies that there are.
		c.helper.Close()
		if c.helper, err = newAnonymousHelper(ctx, c.tab.Browser); err != nil {
			return nil, err
		}
	}
	return c.helper.sendFromOrigin(ctx, request, true)
}

// IsWeb reports whether a URL is http or https.
func IsWeb(address string) bool {
	scheme, _, _ := strings.Cut(address, "://")
	return strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")
}

// Shown is an address as an error gives it: short, inert and without credentials.
func Shown(address string) string { return quote.Line(quote.Clip(secret.MaskURL(address), 200)) }
