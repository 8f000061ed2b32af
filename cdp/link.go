package cdp

import (
	"context"
	"errors"
	"time"

	"tabwire/internal/fault"
)

const (
	// Gateways drop a connection that has been idle for some tens of seconds.
	keepAliveEvery = 5 * time.Second
	// A command is a dozen round trips or more, so from here on the link takes much of its time.
	slowRoundTrip = 100 * time.Millisecond
	// The browser's own process answers this on any session, whatever a page is doing.
	pingMethod = "Browser.getVersion"
)

// keepAlive makes a call at each interval until the connection ends. Some gateways do not count a websocket ping as use.
func (c *conn) keepAlive(interval time.Duration) {
	time.AfterFunc(interval, func() {
		if _, err := c.send("", pingMethod, nil).Wait(context.Background()); err == nil || Refused(err) {
			c.keepAlive(interval)
		}
	})
}

// Ping returns once a message has gone to the browser and back, and so after every answer that was on its way.
func (s *Session) Ping(ctx context.Context) error {
	if _, err := s.conn.send("", pingMethod, nil).Wait(ctx); !Refused(err) {
		return err
	}
	return nil
}

// BlameLink replaces the error for a tab that did not answer, if it is the way to the browser that is slow or dead.
// ctx bounds how long it looks.
func (b *Browser) BlameLink(ctx context.Context, tab *Session, silence error) error {
	if b.Endpoint.managed || !fault.Is(silence, "no_answer") {
		return silence
	}
	started, page := time.Now(), tab.Send("Runtime.evaluate", Params{"expression": "0"})
	err := tab.Ping(ctx)
	took := time.Since(started)
	switch {
	case errors.Is(err, context.Canceled) || (err == nil && took < slowRoundTrip):
		return silence
	case fault.Is(err, "no_answer"):
		return fault.New("no_answer", "the time ran out, and the link to %s is very slow or has stalled: the browser itself does not answer", b.Endpoint).
			WithHint("check the network, or allow more time with --timeout; input that was sent may still arrive")
	case err != nil:
		return err
	}
	if _, err := page.Wait(ctx); fault.Is(err, "no_answer") && time.Since(started) > 2*took {
		return silence // the page is stuck as well
	}
	return fault.New("no_answer", "the time ran out on a slow link: a round trip to %s takes %d ms", b.Endpoint, took.Milliseconds()).
		WithHint("allow more time with --timeout; input that was sent may have arrived")
}
