package cdp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
)

const (
	maxRedirects = 5
	// Enough of a refusal's body to tell what refused.
	refusalBytes = 1024
)

var (
	errRedirected  = errors.New("it redirects to another host, where its tokens are not sent")
	errProxiedHost = errors.New("it refuses a host name that comes through a proxy; add the name to NO_PROXY")
)

func newClient() *http.Client {
	transport := &transport{Transport: http.Transport{Proxy: proxyOffLoopback, DisableCompression: true}}
	return &http.Client{Transport: transport, CheckRedirect: sameHostOnly}
}

func sameHostOnly(next *http.Request, via []*http.Request) error {
	first := via[0].URL
	if next.URL.Host != first.Host || (first.Scheme == "https" && next.URL.Scheme != "https") {
		return errRedirected
	}
	if len(via) > maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// proxyOffLoopback follows the proxy variables, except to this machine under any of its names.
func proxyOffLoopback(request *http.Request) (*url.URL, error) {
	proxy, err := http.ProxyFromEnvironment(request)
	if (proxy != nil || err != nil) && isLoopback(request.Context(), request.URL.Hostname()) {
		return nil, nil
	}
	return proxy, err
}

func isLoopback(ctx context.Context, host string) bool {
	addresses, _ := net.DefaultResolver.LookupIP(ctx, "ip", host)
	elsewhere := func(ip net.IP) bool { return !ip.IsLoopback() && !ip.IsUnspecified() }
	return len(addresses) > 0 && !slices.ContainsFunc(addresses, elsewhere)
}

// transport reaches a browser by a name, such as a container's. Chrome takes only an IP address or localhost as the
// Host header, while a gateway in front of one needs the real name: so the name goes first.
type transport struct {
	http.Transport
	nameRefused atomic.Bool
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if !t.nameRefused.Load() {
		response, err := t.Transport.RoundTrip(request)
		if err != nil || !refusesName(response) {
			return response, err
		}
		_ = response.Body.Close()
		// A proxy would take the header for the destination, and call its own localhost.
		if proxy, _ := t.Proxy(request); proxy != nil && request.URL.Scheme == "http" {
			return nil, errProxiedHost
		}
		t.nameRefused.Store(true)
	}
	request = request.Clone(request.Context())
	request.Host = strings.TrimSuffix("localhost:"+request.URL.Port(), ":")
	return t.Transport.RoundTrip(request)
}

func refusesName(response *http.Response) bool {
	return response.StatusCode == http.StatusInternalServerError && strings.Contains(bodyStart(response), "Host header is specified")
}

// bodyStart returns the start of a response's body, and leaves it readable.
func bodyStart(response *http.Response) string {
	start, _ := io.ReadAll(io.LimitReader(response.Body, refusalBytes))
	response.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(start), response.Body), response.Body}
	if len(start) == refusalBytes {
		// Half a token would not be known as one, and so not be masked.
		start = start[:bytes.LastIndexAny(start, " \n\"<>")+1]
	}
	return string(start)
}
