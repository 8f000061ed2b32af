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

// statusError is an HTTP answer other than the one asked for: something is there, and another way in may work.
type statusError struct {
	status   int
	noTarget bool // Chrome's answer for a page socket whose tab is gone
	declined bool // Chrome's answer for a connection that the person did not allow
}

func (e *statusError) Error() string {
	return fmt.Sprintf("it answered %d %s", e.status, http.StatusText(e.status))
}

func isStatusError(err error) bool {
	_, answered := errors.AsType[*statusError](err)
	return answered
}

func (b *Browser) dial(ctx context.Context, address string) (*Session, error) {
	options := &websocket.DialOptions{HTTPClient: b.client, HTTPHeader: b.Endpoint.Header, Host: b.Endpoint.Header.Get("Host")}
	socket, response, err := websocket.Dial(ctx, address, options) //nolint:bodyclose // Dial owns the body.
	switch {
	case err == nil:
		return &Session{conn: newConn(socket, b.trace)}, nil
	case response != nil && response.Body != nil:
		return nil, &statusError{response.StatusCode, bodyHas(response, "No such target id"), bodyHas(response, "Connection rejected")}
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
	body, err := io.ReadAll(io.LimitReader(response.Body, maxListingBytes))
	if err == nil && (response.StatusCode != http.StatusOK || !gjson.ValidBytes(body)) {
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
	if endpoint.managed || !isStatusError(err) {
		return nil, err
	}
	if refused == nil {
		session, err := b.dial(ctx, endpoint.url.String())
		if !isStatusError(err) {
			return session, err
		}
		refused = err
	}
	// No /json and no socket at the root: this is how a browser looks with the remote-debugging switch on.
	b.asks.Store(true)
	session, err := b.dial(ctx, endpoint.at(browserSocketPath))
	if answer, ok := errors.AsType[*statusError](err); ok && !answer.declined {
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
	if answer, ok := errors.AsType[*statusError](cause); ok {
		switch {
		case answer.declined && b.asks.Load():
			return fault.New("not_approved", "the connection was declined in the browser").
				WithHint("run the command again and press Allow, or use a managed profile, which never asks: tabwire --profile default goto URL")
		case answer.status == http.StatusUnauthorized || answer.status == http.StatusForbidden:
			return fault.New("endpoint_refused", "%s refuses the connection: %v", b.Endpoint, answer).
				WithHint("check the token in the --cdp URL, or pass one with --cdp-header 'Authorization: Bearer TOKEN'")
		case answer.status == http.StatusTooManyRequests || answer.status > http.StatusNotImplemented:
			return fault.New("no_browser", "%s has no browser to give: %v", b.Endpoint, answer).WithHint("try again in a while")
		}
		return fault.New("bad_endpoint", "%s is not a browser's debugging endpoint: %v", b.Endpoint, answer).
			WithHint("check the port; a browser's ws:// URL changes each time it starts")
	}
	hint := "start it with --remote-debugging-port, or use one of tabwire's own with --profile default"
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](cause); untrusted {
		hint = "add its authority to the system's certificates, or on Linux name it in SSL_CERT_FILE"
	} else if b.Endpoint.asks {
		hint = "open the browser, and turn on the switch at chrome://inspect/#remote-debugging"
	}
	return fault.New("no_browser", "the browser at %s does not answer: %v", b.Endpoint, innermost(cause)).WithHint("%s", hint)
}

// innermost is the cause that says what happened. Those around it hold the URL, and so its tokens.
func innermost(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
