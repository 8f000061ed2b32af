package cdp

import (
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// browserSocketPath is where a browser with the remote-debugging switch on answers, whatever id follows.
const browserSocketPath = "/devtools/browser"

const (
	shortestToken = 4
	longestWord   = 10
	longestReason = 300
)

// Endpoint is where a browser listens.
type Endpoint struct {
	Header http.Header
	url    url.URL
	// managed rules out the browser-socket fallback: whatever refuses page sockets on that port is not ours.
	managed bool
	// asks says that a person approves each connection.
	asks  bool
	share Share
}

// Loopback is the endpoint of a managed browser.
func Loopback(port int) Endpoint { return Endpoint{url: loopbackURL("http", port), managed: true} }

// Everyday is the endpoint of a browser whose owner approves each connection.
func Everyday(port int, socketPath string) Endpoint {
	address := loopbackURL("ws", port)
	address.Path = socketPath
	return Endpoint{url: address, asks: true}
}

func loopbackURL(scheme string, port int) url.URL {
	return url.URL{Scheme: scheme, Host: "127.0.0.1:" + strconv.Itoa(port)}
}

// ParseEndpoint reads a port, a host and port, an http(s) URL, or a browser's ws(s) URL.
// Its errors never repeat the text, which may hold a token.
func ParseEndpoint(text string) (Endpoint, error) {
	text = strings.TrimSpace(text)
	if port, err := strconv.ParseUint(strings.TrimPrefix(text, ":"), 10, 16); err == nil && port > 0 {
		return Endpoint{url: loopbackURL("http", int(port))}, nil
	}
	if !strings.Contains(text, "://") && strings.Contains(text, ":") {
		text = "http://" + text
	}
	parsed, err := url.Parse(text)
	if err != nil || parsed.Hostname() == "" || !knownScheme(parsed.Scheme) {
		return Endpoint{}, fault.New("bad_usage", "--cdp takes a port, an http(s) URL, a browser's ws(s) URL, auto or shared").
			WithHint("tabwire --cdp 9222 list")
	}
	if strings.Contains(parsed.Path, "/devtools/page/") {
		return Endpoint{}, fault.New("bad_usage", "--cdp names one tab's socket, not a browser's").
			WithHint("give --cdp the host and port, and -t the id at the end of that URL")
	}
	parsed.Fragment = ""
	for _, listing := range []string{"/json/version", "/json/list", "/json"} {
		if path, found := strings.CutSuffix(strings.TrimRight(parsed.Path, "/"), listing); found {
			parsed.Path, parsed.RawPath = path, ""
		}
	}
	return Endpoint{url: *parsed}, nil
}

func knownScheme(scheme string) bool {
	return scheme == "http" || scheme == "https" || scheme == "ws" || scheme == "wss"
}

// String leaves out the parts of the address that can hold a token.
func (e Endpoint) String() string {
	if e.IsShared() {
		return "tabwire share"
	}
	return e.url.Scheme + "://" + e.url.Host
}

// quoted is text from the other side, fit to show: short, on one line, and without any part of the address or the headers
// that could be a token.
func (e Endpoint) quoted(text string) string {
	password, _ := e.url.User.Password()
	parts := []string{e.url.Path, e.url.User.Username(), password, base64.StdEncoding.EncodeToString([]byte(e.url.User.Username() + ":" + password))}
	for segment := range strings.SplitSeq(e.url.Path, "/") {
		// A path is mostly words such as "session", which a reason needs too.
		if len(segment) > longestWord || strings.ContainsFunc(segment, func(r rune) bool { return r < 'a' || r > 'z' }) {
			parts = append(parts, segment)
		}
	}
	for pair := range strings.SplitSeq(e.url.RawQuery, "&") {
		value := pair[strings.IndexByte(pair, '=')+1:]
		decoded, _ := url.QueryUnescape(value)
		parts = append(parts, value, decoded)
	}
	for _, values := range e.Header {
		parts = append(parts, strings.FieldsFunc(strings.Join(values, " "), func(r rune) bool { return strings.ContainsRune(" ;=", r) })...)
	}
	slices.SortFunc(parts, func(a, b string) int { return len(b) - len(a) })
	for _, part := range parts {
		if len(part) >= shortestToken {
			text = strings.NewReplacer(part, "***", url.QueryEscape(part), "***", url.PathEscape(part), "***").Replace(text)
		}
	}
	return quote.Text(quote.Clip(strings.Join(strings.Fields(text), " "), longestReason))
}

// Key tells endpoints apart, as two tokens for one host are two browsers. It is never to be shown or stored.
func (e Endpoint) Key() string { return fmt.Sprint(e.url.String(), e.Header, e.share) }

// Managed reports whether tabwire started the browser, which is therefore on this machine.
func (e Endpoint) Managed() bool { return e.managed }

// Host is the endpoint's host and port.
func (e Endpoint) Host() string { return e.url.Host }

// Plain reports whether String is the whole address, so that storing it loses nothing and leaks nothing.
func (e Endpoint) Plain() bool {
	return e.IsShared() || (e.url.User == nil && e.url.RawQuery == "" && !e.hasPath() && len(e.Header) == 0)
}

func (e Endpoint) hasPath() bool { return strings.Trim(e.url.Path, "/") != "" }

// isSocket reports whether the address is that of the browser's own socket.
func (e Endpoint) isSocket() bool { return strings.HasPrefix(e.url.Scheme, "ws") }

// at is the address of a path under the endpoint, with its tokens.
func (e Endpoint) at(path string) string {
	address := e.url.JoinPath(path)
	address.Scheme = strings.Replace(address.Scheme, "ws", "http", 1)
	return address.String()
}

// announced is the address of the socket that /json/version names. Its host is not taken: behind a port mapping the
// browser's idea of it is wrong, and tokens are for the host that the user gave.
func (e Endpoint) announced(socket *url.URL) string {
	address := e.url
	if prefix := strings.TrimRight(address.Path, "/"); strings.HasPrefix(socket.Path, prefix+"/") {
		address.Path, address.RawPath = socket.Path, socket.RawPath
	} else {
		address = *address.JoinPath(socket.Path)
	}
	if socket.RawQuery != "" {
		query := address.Query()
		maps.Copy(query, socket.Query())
		address.RawQuery = query.Encode()
	}
	return address.String()
}
