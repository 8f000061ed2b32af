package cdp

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
)

const maxListingBytes = 64 << 20

func (b *Browser) dial(ctx context.Context, address string) (*Session, error) {
	options := &websocket.DialOptions{HTTPClient: b.client, HTTPHeader: b.Endpoint.Header, Host: b.Endpoint.Header.Get("Host")}
	socket, response, err := websocket.Dial(ctx, address, options) //nolint:bodyclose // Dial owns the body.
	switch {
	case err == nil:
		connection := newConn(socket, b.trace, b.connectionEnded)
		if !b.Endpoint.managed {
			connection.keepAlive(b.keepAliveEvery)
		}
		return &Session{conn: connection}, nil
	case response != nil && response.Body != nil:
		return nil, &statusError{response.StatusCode, bodyStart(response)}
	}
	return nil, err
}

func (b *Browser) get(ctx context.Context, path string) (gjson.Result, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, b.Endpoint.at(path), nil)
	if err != nil {
		return gjson.Result{}, err
	}
	if b.Endpoint.Header != nil {
		request.Header, request.Host = b.Endpoint.Header, b.Endpoint.Header.Get("Host")
	}
	response, err := b.client.Do(request)
	if err != nil {
		return gjson.Result{}, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return gjson.Result{}, &statusError{response.StatusCode, bodyStart(response)}
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxListingBytes))
	if err == nil && !gjson.ValidBytes(body) {
		err = &statusError{status: response.StatusCode}
	}
	return gjson.ParseBytes(body), err
}

// dialBrowser finds the browser's own socket. It makes one connection at most, as each may cost an approval.
func (b *Browser) dialBrowser(ctx context.Context) (*Session, error) {
	endpoint := b.Endpoint
	var refused error
	if endpoint.isSocket() {
		session, err := b.dial(ctx, endpoint.url.String())
		if endpoint.hasPath() || !isStatusError(err) {
			return session, err
		}
		refused = err // ws://host:port is a common way to write Chrome's own port
	}
	version, err := b.get(ctx, "/json/version")
	if announced := version.Get("webSocketDebuggerUrl").Str; err == nil && announced != "" {
		if socket, err := url.Parse(announced); err == nil {
			return b.dial(ctx, endpoint.announced(socket))
		}
	}
	if err == nil {
		err = &statusError{status: http.StatusOK}
	}
	listing, answered := errors.AsType[*statusError](err)
	if endpoint.managed || !answered || listing.fromWebDriver() {
		return nil, err
	}
	if refused == nil {
		session, err := b.dial(ctx, endpoint.url.String())
		if !isStatusError(err) {
			return session, err
		}
		refused = err
	}
	if listing.status != http.StatusNotFound || !endpoint.Plain() {
		return nil, moreTelling(refused, listing)
	}
	// No /json and no socket at the root: this is how a browser looks with the remote-debugging switch on.
	b.asks.Store(true)
	session, err := b.dial(ctx, endpoint.at(browserSocketPath))
	if answer, ok := errors.AsType[*statusError](err); ok && !answer.declined() {
		b.asks.Store(false)
		return nil, refused
	}
	return session, err
}

// explain words a failure to connect. It never shows more of the address than Endpoint.String.
func (b *Browser) explain(cause error) error {
	if cause == nil || errors.Is(cause, context.Canceled) {
		return innermost(cause)
	}
	if b.Endpoint.IsShared() {
		return fault.New("no_browser", "tabwire share does not answer: %v", innermost(cause)).WithHint("look at the terminal in which it runs")
	}
	if answer, ok := errors.AsType[*statusError](cause); ok {
		return b.explainRefusal(answer)
	}
	if errors.Is(cause, context.DeadlineExceeded) {
		return fault.New("no_browser", "the browser at %s does not answer in time", b.Endpoint).
			WithHint("check the address and the network, or allow more time with --timeout")
	}
	hint := "start it with --remote-debugging-port, or use one of tabwire's own with --profile default"
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](cause); untrusted {
		hint = "add its authority to the system's certificates, or on Linux name it in SSL_CERT_FILE"
	} else if b.Endpoint.asks {
		hint = "open the browser, and turn on the switch at chrome://inspect/#remote-debugging"
	} else if !b.Endpoint.Plain() {
		hint = "check the --cdp URL, and that its service or browser is running"
	}
	return fault.New("no_browser", "the browser at %s does not answer: %v", b.Endpoint, innermost(cause)).WithHint("%s", hint)
}

// connectionEnded words the end of a connection that was not closed from here. A tab's own socket ends with the tab; any
// other end may mean that the next connection would reach another browser, so it is remembered.
func (b *Browser) connectionEnded(cause error, withItsTab bool) error {
	if errors.Is(cause, websocket.ErrMessageTooBig) {
		return fault.New("too_large", "the browser's answer is over the limit of %d MB", MaxMessageBytes>>20).
			WithHint("ask for less at a time")
	}
	if !withItsTab && b.Endpoint.IsShared() {
		return fault.New("disconnected", "the connection ended: tabwire share was stopped, or the browser has gone").
			WithHint("look at the terminal in which it ran")
	}
	if withItsTab || b.Endpoint.managed {
		return disconnected()
	}
	how := "the browser has gone, or the link was cut"
	if closed, ok := errors.AsType[websocket.CloseError](cause); ok && closed.Code != websocket.StatusNoStatusRcvd {
		how = fmt.Sprintf("the other side closed it with code %d", closed.Code)
		if closed.Reason != "" {
			how += ", " + b.Endpoint.quoted(closed.Reason)
		}
	}
	lost := fault.New("disconnected", "the connection to %s ended: %s", b.Endpoint, how).
		WithHint("run it again from the start; a new connection may get another browser, without these tabs and cookies")
	b.lost.CompareAndSwap(nil, lost)
	return lost
}

// innermost is the cause that says what happened. Those around it hold the URL, and so its tokens.
func innermost(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
