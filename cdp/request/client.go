// Package request makes HTTP requests through the browser, so that they have its cookies, proxy, certificates and
// network. Each is made from a document of its own origin, where neither CORS nor a page's policy stands in the way.
package request

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

const maxRedirects = 20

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
	for range maxRedirects {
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
	return nil, fault.Failed("network_error", "%s redirects more than %d times", shown(request.URL), maxRedirects).
		WithHint("a loop often means that a cookie is missing: log in, and leave out --auth none")
}

func (c *Client) send(ctx context.Context, request Request) (*Response, error) {
	if !IsWeb(request.URL) {
		return c.frame.send(ctx, request)
	}
	verdict := c.tab.Interceptor().Decide(intercept.Request{
		Method: request.Method, URL: request.URL, Type: "XHR", FrameID: c.frame.frameID, Header: request.Header,
	})
	if verdict.Block != nil {
		return nil, verdict.Block
	}
	if mock := verdict.Mock; mock != nil {
		return &Response{request.URL, mock.Status, mock.Header, io.NopCloser(strings.NewReader(string(mock.Body)))}, nil
	}
	request.Header = intercept.Overlay(verdict.Header, request.Header)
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
	if response, err = c.helper.sendFromOrigin(ctx, request, false); err == nil || !c.helper.walledOff.Load() {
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

// IsRedirect reports whether a status sends the client on to its Location.
func IsRedirect(status int) bool {
	return (status >= http.StatusMovedPermanently && status <= http.StatusSeeOther) ||
		status == http.StatusTemporaryRedirect || status == http.StatusPermanentRedirect
}

// IsWeb reports whether a URL is http or https.
func IsWeb(address string) bool {
	scheme, _, _ := strings.Cut(address, "://")
	return strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")
}

func (r Request) redirected(status int, location string) (Request, error) {
	from, err := url.Parse(r.URL)
	var to *url.URL
	if err == nil {
		to, err = from.Parse(location)
	}
	if err != nil || !IsWeb(to.String()) {
		return r, fault.Failed("network_error", "%s redirects to %s, which is no web address", shown(r.URL), shown(location)).
			WithHint("check the URL")
	}
	r.URL, r.Header = to.String(), r.Header.Clone()
	upgraded := from.Scheme == "http" && to.Scheme == "https"
	if !strings.EqualFold(from.Host, to.Host) || (from.Scheme != to.Scheme && !upgraded) {
		r.Header = http.Header{"Content-Type": r.Header["Content-Type"], "Accept": r.Header["Accept"]}
	}
	if (status == http.StatusSeeOther && r.Method != http.MethodHead) || (status < http.StatusSeeOther && r.Method == http.MethodPost) {
		r.Method, r.Body = http.MethodGet, nil
		r.Header.Del("Content-Type")
	}
	return r, nil
}

func shown(address string) string { return quote.Line(quote.Clip(secret.MaskURL(address), 200)) }
