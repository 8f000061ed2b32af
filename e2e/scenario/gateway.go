package scenario

import (
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

const gatewayToken = "gate-5e1f9c"

// startGateway puts a hosted browser's front door before the scenario's browser: it wants a token, and lets only
// /json/version and the browser's own socket through. It sets $GATEWAY (host and port), $SOCKET (the socket's path)
// and $TOKEN. "gateway tls" also writes gateway.pem; "gateway open" wants no token.
func startGateway(ts *testscript.TestScript, args []string) {
	kind := strings.Join(args, " ")
	socket, err := url.Parse(browserOf(ts).Socket)
	ts.Check(err)
	proxy := &httputil.ReverseProxy{Transport: &http.Transport{}, Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: socket.Host})
		r.Out.URL.RawQuery = ""
	}}
	sockets := &worldOf(ts).gatewaySockets
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		switch {
		case kind != "open" && r.URL.Query().Get("token") != gatewayToken && r.Header.Get("X-Token") != gatewayToken && password != gatewayToken:
			http.Error(w, "no token in "+r.URL.String(), http.StatusUnauthorized)
		case r.URL.Path == socket.Path:
			sockets.Add(1)
			proxy.ServeHTTP(w, r)
		case r.URL.Path == "/json/version":
			proxy.ServeHTTP(w, r)
		default:
			http.Error(w, "not here", http.StatusForbidden)
		}
	}))
	if kind == "tls" {
		server.StartTLS()
		ts.Check(os.WriteFile(ts.MkAbs("gateway.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	} else {
		server.Start()
	}
	ts.Defer(server.Close)
	ts.Setenv("GATEWAY", server.Listener.Addr().String())
	ts.Setenv("SOCKET", socket.Path)
	ts.Setenv("TOKEN", gatewayToken)
}

// startDeadProxy points every proxy variable at a server that refuses all it is asked.
func startDeadProxy(ts *testscript.TestScript, _ []string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	ts.Defer(server.Close)
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy", "ALL_PROXY"} {
		ts.Setenv(name, server.URL)
	}
	ts.Setenv("PORT", strconv.Itoa(browserOf(ts).Port))
}

// checkSockets checks how many connections have come through the gateway since it was last asked.
func checkSockets(ts *testscript.TestScript, args []string) {
	if got := strconv.Itoa(int(worldOf(ts).gatewaySockets.Swap(0))); got != args[0] {
		ts.Fatalf("%s connections, want %s", got, args[0])
	}
}
