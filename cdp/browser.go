package cdp

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
)

const maxListingBytes = 64 << 20

// Browser reaches one browser. It connects to nothing until it is used, and is safe for concurrent use.
type Browser struct {
	Endpoint Endpoint
	client   *http.Client
	trace    Tracer

	mu      sync.Mutex // guards session
	session *Session
}

// NewBrowser prepares to reach the browser at endpoint. trace may be nil.
func NewBrowser(endpoint Endpoint, trace Tracer) *Browser {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableCompression: true}
	return &Browser{Endpoint: endpoint, client: &http.Client{Transport: transport}, trace: trace}
}

// Attach connects to one target alone, so that no other tab's state can delay it.
func (b *Browser) Attach(ctx context.Context, targetID string) (*Session, error) {
	if b.Endpoint.socketOnly() {
		return b.attachThroughBrowser(ctx, targetID)
	}
	session, status, err := b.dial(ctx, b.Endpoint.at("/devtools/page/"+targetID))
	if status == http.StatusInternalServerError || status == http.StatusNotFound {
		return nil, tabClosed()
	}
	return session, err
}

func (b *Browser) attachThroughBrowser(ctx context.Context, targetID string) (*Session, error) {
	root, err := b.Session(ctx)
	if err != nil {
		return nil, err
	}
	attached, err := root.Call(ctx, "Target.attachToTarget", Params{"targetId": targetID, "flatten": true})
	if Refused(err, "No target with given id") {
		return nil, tabClosed()
	}
	if err != nil {
		return nil, err
	}
	return root.Child(attached.Get("sessionId").Str), nil
}

// Session returns the browser's own session, which is dialled once.
func (b *Browser) Session(ctx context.Context) (*Session, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.session != nil && b.session.Err() == nil {
		return b.session, nil
	}
	address := b.Endpoint.url.String()
	if !b.Endpoint.socketOnly() {
		version, err := b.get(ctx, "/json/version")
		if err != nil {
			return nil, err
		}
		// Only the path is taken: behind a port mapping, the browser's idea of its own host is wrong.
		socket, err := url.Parse(version.Get("webSocketDebuggerUrl").Str)
		if err != nil || socket.Path == "" {
			return nil, b.notABrowser()
		}
		address = b.Endpoint.at(socket.Path)
	}
	session, _, err := b.dial(ctx, address)
	b.session = session
	return session, err
}

// Call makes one call on the browser's own session.
func (b *Browser) Call(ctx context.Context, method string, params any) (gjson.Result, error) {
	session, err := b.Session(ctx)
	if err != nil {
		return gjson.Result{}, err
	}
	result, err := session.Call(ctx, method, params)
	if fault.Is(err, "no_answer") {
		err = b.unreachable(ctx.Err())
	}
	return result, err
}

// Headless reports whether the browser has no screen, and so no person to disturb.
func (b *Browser) Headless(ctx context.Context) (bool, error) {
	version, err := b.Call(ctx, "Browser.getVersion", nil)
	return strings.Contains(version.Get("userAgent").Str, "Headless"), err
}

// Close ends the browser's own session. Sessions on page sockets are closed by their owners.
func (b *Browser) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.session != nil {
		b.session.Close()
	}
	b.client.CloseIdleConnections()
}

func (b *Browser) dial(ctx context.Context, address string) (session *Session, status int, err error) {
	options := &websocket.DialOptions{HTTPClient: b.client, HTTPHeader: b.Endpoint.Header}
	socket, response, err := websocket.Dial(ctx, address, options) //nolint:bodyclose // Dial owns the body.
	switch {
	case err == nil:
		return &Session{conn: newConn(socket, b.trace)}, response.StatusCode, nil
	case response != nil:
		return nil, response.StatusCode, b.unreachable(errors.New("it answered " + response.Status))
	default:
		return nil, 0, b.unreachable(err)
	}
}

func (b *Browser) get(ctx context.Context, path string) (gjson.Result, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, b.Endpoint.at(path), nil)
	if err != nil {
		return gjson.Result{}, b.unreachable(err)
	}
	if b.Endpoint.Header != nil {
		request.Header = b.Endpoint.Header
	}
	response, err := b.client.Do(request)
	if err != nil {
		return gjson.Result{}, b.unreachable(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxListingBytes))
	if err != nil {
		return gjson.Result{}, b.unreachable(err)
	}
	if response.StatusCode != http.StatusOK || !gjson.ValidBytes(body) {
		return gjson.Result{}, b.notABrowser()
	}
	return gjson.ParseBytes(body), nil
}

func (b *Browser) unreachable(cause error) error {
	if errors.Is(cause, context.Canceled) {
		return context.Canceled
	}
	// The innermost cause says what happened, and holds no URL and so no token.
	for errors.Unwrap(cause) != nil {
		cause = errors.Unwrap(cause)
	}
	return fault.Unreachable("no_browser", "the browser at %s does not answer: %v", b.Endpoint, cause).
		WithHint("start it with --remote-debugging-port, or use one of tabwire's own with --profile default")
}

func (b *Browser) notABrowser() error {
	return fault.Unreachable("bad_endpoint", "%s is not a browser's debugging endpoint", b.Endpoint).
		WithHint("check the port, or pass the browser's ws:// URL to --cdp")
}
