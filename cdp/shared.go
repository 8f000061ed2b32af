package cdp

import (
	"context"
	"net"
	"net/http"
	"net/url"

	"tabwire/internal/fault"
)

// SharedName is the --cdp that means a running tabwire share.
const SharedName = "shared"

// Share is how a running tabwire share is reached.
type Share struct {
	Socket string `json:"socket"`
	// Host is the browser's own, by which its secrets are filed whichever way it is reached.
	Host     string `json:"browser"`
	Headless bool   `json:"headless,omitempty"`
	ReadOnly bool   `json:"read_only,omitempty"`
}

// CommandHeader names the process and its verb, for the line that a share prints.
const CommandHeader = "Tabwire-Command"

// Shared is the endpoint of a share.
func Shared(share Share, command string) Endpoint {
	return Endpoint{url: url.URL{Scheme: "http", Host: share.Host}, Header: http.Header{CommandHeader: {command}}, managed: true, share: share}
}

// IsShared reports whether the browser is reached through tabwire share.
func (e Endpoint) IsShared() bool { return e.share.Socket != "" }

// ReadOnly reports whether that share refuses all that would change a page.
func (e Endpoint) ReadOnly() bool { return e.share.ReadOnly }

// ActionMethod is no method of the browser's. It tells a read-only share of a command that is about to act.
const ActionMethod = "action"

// RefuseIfReadOnly ends a command before its first step, and has the share tell the person that it was refused.
func (b *Browser) RefuseIfReadOnly(ctx context.Context, tab *Session) error {
	if !b.Endpoint.ReadOnly() {
		return nil
	}
	_ = tab.Do(ctx, ActionMethod, nil) // Only for the share's line.
	return ShareRefusal(ShareReadOnly, "the tab is shared read-only, so nothing was done")
}

// NoShare is the error for --cdp shared while no share runs.
func NoShare() error {
	return fault.New("no_browser", "no tabwire share is running").
		WithHint("tabwire share -m TEXT    # for the person to run, in a terminal of their own and with the same TABWIRE_HOME")
}

func (s Share) client() *http.Client {
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", s.Socket)
	}
	return &http.Client{Transport: &http.Transport{DialContext: dial, DisableCompression: true}}
}
