package cdp

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"tabwire/internal/fault"
)

const oneTab = `{"sessionId":"s","targetInfos":[{"targetId":"T","type":"page"},{"targetId":"P","type":"page","subtype":"prerender"}]}`

func refusing(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, status) }
}

func saying(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

func TestEverythingFallsBackToOneBrowserSocket(t *testing.T) {
	version := saying(`{"webSocketDebuggerUrl":"ws://inside.invalid:1/devtools/browser/id"}`)
	for name, each := range map[string]struct {
		address, socket string
		version         http.Handler
	}{
		"page sockets and the list are refused": {"http://%s", "/devtools/browser/id", version},
		"a ws URL without its path":             {"ws://%s", "/devtools/browser/id", version},
		"a gateway under a path":                {"http://%s/grid/", "/grid/devtools/browser/id", version},
		"a socket at the root":                  {"http://%s", "/{$}", http.NotFoundHandler()},
		"the remote-debugging switch":           {"%s", "/devtools/browser", http.NotFoundHandler()},
	} {
		t.Run(name, func(t *testing.T) {
			var sockets atomic.Int32
			mux := http.NewServeMux()
			mux.Handle("/", refusing(http.StatusForbidden, "Connection rejected"))
			mux.Handle("/json/version", each.version)
			mux.Handle("/grid/json/version", each.version)
			mux.Handle(each.socket, playing(t, func(p peer) {
				sockets.Add(1)
				answering(oneTab)(p)
			}))
			browser := browserAt(t, each.address, mux)
			if session, err := browser.Attach(t.Context(), "T"); err != nil || session.ID() != "s" {
				t.Fatalf("attach: %v", err)
			}
			if tabs, err := browser.Tabs(t.Context()); err != nil || len(tabs) != 1 || sockets.Load() != 1 {
				t.Errorf("tabs %v over %d sockets, %v", tabs, sockets.Load(), err)
			}
		})
	}
}

func TestAMissingTabIsNoReasonToFallBack(t *testing.T) {
	_, err := browserAt(t, "%s", refusing(http.StatusInternalServerError, "No such target id: T")).Attach(t.Context(), "T")
	wantCode(t, err, "tab_closed")
}

func TestFailuresHaveACauseAndNoToken(t *testing.T) {
	var strangerAsked atomic.Bool
	stranger := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strangerAsked.Store(true) }))
	defer stranger.Close()
	echoing := func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.URL.String(), http.StatusUnauthorized) }
	for _, each := range []struct {
		code    string
		handler http.Handler
	}{
		{"endpoint_refused", http.HandlerFunc(echoing)},
		{"no_browser", refusing(http.StatusServiceUnavailable, "busy")},
		{"no_browser", http.RedirectHandler(stranger.URL+"/?token=hush", http.StatusTemporaryRedirect)},
		{"no_browser", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })},
		{"bad_endpoint", saying("<html>")},
		{"bad_endpoint", saying(`{"ok":true}`)},
	} {
		for _, address := range []string{"http://me:hush@%s/hush?token=hush", "ws://me:hush@%s/hush?token=hush"} {
			_, err := browserAt(t, address, each.handler).Tabs(t.Context())
			wantCode(t, err, each.code)
			if said := fault.From(err); strings.Contains(said.Message+said.Hint, "hush") {
				t.Errorf("the token is in %q", said.Message)
			}
		}
	}
	if strangerAsked.Load() {
		t.Error("a redirect to another host was followed")
	}
}

func TestAHandshakeThatStallsEndsAtTheDeadline(t *testing.T) {
	stalling := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-t.Context().Done() })
	for _, address := range []string{"http://%s", "ws://%s/id"} {
		_, err := browserAt(t, address, stalling).Attach(soon(t), "T")
		wantCode(t, err, "no_browser")
	}
}

func TestOneApprovalIsAskedForWhateverHappens(t *testing.T) {
	for name, answer := range map[string]http.Handler{
		"":             playing(t, answering(oneTab)),
		"not_approved": refusing(http.StatusForbidden, "Connection rejected"),
	} {
		var prompts atomic.Int32
		noted := make(chan struct{})
		pressed := make(chan struct{})
		browser := browserAt(t, "ws://%s/devtools/browser/id", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			prompts.Add(1)
			<-pressed
			answer.ServeHTTP(w, r)
		}))
		browser.asks.Store(true)
		browser.OnPrompt = func() { close(noted) }
		_, err := browser.Tabs(soon(t))
		wantCode(t, err, "awaiting_approval")
		<-noted
		close(pressed)
		for range 2 {
			if _, err := browser.Tabs(t.Context()); (err != nil) != (name != "") || (err != nil && !fault.Is(err, name)) {
				t.Errorf("got %v, want %q", err, name)
			}
		}
		if prompts.Load() != 1 {
			t.Errorf("the person was asked %d times", prompts.Load())
		}
	}
}

func TestAGatewayGetsItsNameAndChromeDoesNot(t *testing.T) {
	for _, accepted := range []string{"chrome:9222", "localhost:9222"} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Host != accepted {
				http.Error(w, "Host header is specified and is not an IP address or localhost.", http.StatusInternalServerError)
				return
			}
			fmt.Fprint(w, `[{"id":"T","type":"page"}]`)
		}))
		if tabs, err := NamedBrowser("chrome:9222", server.Listener.Addr().String()).Tabs(t.Context()); err != nil || len(tabs) != 1 {
			t.Errorf("as %s: %v, %v", accepted, tabs, err)
		}
		server.Close()
	}
}

// NamedBrowser reaches a browser by a name that leads to a loopback address, as a container's name leads to it.
func NamedBrowser(name, address string) *Browser {
	browser := NewBrowser(Endpoint{url: url.URL{Scheme: "http", Host: name}}, nil)
	wire := browser.client.Transport.(*transport)
	wire.Proxy = http.ProxyURL(nil)
	wire.DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	return browser
}

func TestParseEndpoint(t *testing.T) {
	for text, want := range map[string]string{
		"9222": "http://127.0.0.1:9222", ":9222\r": "http://127.0.0.1:9222", "chrome:9222": "http://chrome:9222", "[::1]:9222": "http://[::1]:9222",
		"HTTP://localhost:9222/json/version/": "http://localhost:9222", "wss://grid.test/a?token=b": "wss://grid.test/a?token=b",
		"": "", "0": "", "70000": "", "chrome": "", "ftp://host": "", "http://": "", "ws://host/devtools/page/T": "",
	} {
		endpoint, err := ParseEndpoint(text)
		if got := endpoint.url.String(); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestARefusalOutranksTheLastGuessAtASocket(t *testing.T) {
	rootOnly := http.NewServeMux()
	rootOnly.Handle("/{$}", refusing(http.StatusUnauthorized, "no token"))
	_, err := browserAt(t, "ws://%s", rootOnly).Tabs(t.Context())
	wantCode(t, err, "endpoint_refused")
}
