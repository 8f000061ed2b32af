package cdp

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"tabwire/internal/fault"
)

// Endpoint is where a browser listens.
type Endpoint struct {
	url    url.URL
	Header http.Header
}

// Loopback is the endpoint of a browser on this machine.
func Loopback(port int) Endpoint {
	return Endpoint{url: url.URL{Scheme: "http", Host: "127.0.0.1:" + strconv.Itoa(port)}}
}

// ParseEndpoint reads a port, a host and port, an http(s) URL, or a browser's ws(s) URL.
func ParseEndpoint(text string) (Endpoint, error) {
	if port, err := strconv.ParseUint(text, 10, 16); err == nil {
		return Loopback(int(port)), nil
	}
	if !strings.Contains(text, "://") && strings.Contains(text, ":") {
		text = "http://" + text
	}
	parsed, err := url.Parse(text)
	if err == nil && parsed.Host != "" {
		switch parsed.Scheme {
		case "http", "https", "ws", "wss":
			return Endpoint{url: *parsed}, nil
		}
	}
	// The text is not repeated: it may hold a token.
	return Endpoint{}, fault.Usage("bad_endpoint", "--cdp takes a port, an http(s) URL or a browser's ws(s) URL").
		WithHint("tabwire --cdp 9222 list")
}

// String leaves out the parts of the address that can hold a token.
func (e Endpoint) String() string { return e.url.Scheme + "://" + e.url.Host }

// Host is the endpoint's host and port.
func (e Endpoint) Host() string { return e.url.Host }

// Plain reports whether String is the whole address, so that storing it loses nothing and leaks nothing.
func (e Endpoint) Plain() bool {
	return e.url.User == nil && e.url.RawQuery == "" && strings.Trim(e.url.Path, "/") == "" && len(e.Header) == 0
}

// socketOnly reports whether the browser's own socket is all that is known: no /json, no page sockets.
func (e Endpoint) socketOnly() bool { return strings.HasPrefix(e.url.Scheme, "ws") }

func (e Endpoint) at(path string) string { return e.url.JoinPath(path).String() }
