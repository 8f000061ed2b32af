package download

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Catcher waits for the download that a tab is about to start.
//
// Where downloads go is one setting for the whole browser, so it is never changed: the browser saves the file in
// its own folder, and says where. Other downloads land where they always do, whatever becomes of this process.
type Catcher struct {
	tab       *tab.Tab
	session   *cdp.Session // one of its own on the browser, whose end undoes everything
	inContext cdp.Params   // what names the tab's browser context in a call
	frames    *frames
	since     time.Time
	changed   chan struct{}
	stop      func()

	mu      sync.Mutex // guards the fields below
	caught  transfer
	others  []string
	posted  []string // the URLs that were not merely asked for
	failure error
}

// Expect starts to watch. Close the result. An isolated tab has no download folder, and a setting that is all its
// own, so its file passes through staging.
func Expect(ctx context.Context, t *tab.Tab, staging string) (*Catcher, error) {
	inContext, err := t.InContext(ctx, cdp.Params{})
	if err != nil {
		return nil, err
	}
	browser, err := t.Browser.Session(ctx)
	if err != nil {
		return nil, err
	}
	attached, err := browser.Call(ctx, "Target.attachToBrowserTarget", nil)
	if err != nil {
		return nil, err
	}
	c := &Catcher{tab: t, session: browser.Child(attached.Get("sessionId").Str), inContext: inContext, since: time.Now(), changed: make(chan struct{}, 1)}
	if c.frames, err = trackFrames(ctx, t, c.session); err != nil {
		c.session.Close()
		return nil, err
	}
	stopBrowser, stopTab := c.session.Listen(c.observe), t.Listen(c.noticeBlock)
	c.stop = func() {
		stopBrowser()
		stopTab()
	}
	behavior := c.params(cdp.Params{"behavior": "default", "eventsEnabled": true})
	if len(inContext) > 0 {
		behavior["behavior"], behavior["downloadPath"] = "allowAndName", staging
	}
	err = c.session.Do(ctx, "Browser.setDownloadBehavior", behavior)
	if err == nil {
		// Only on the browser's session is a new tab's first request seen.
		err = intercept.New(c.session).Set(ctx, intercept.Rule{Type: intercept.Document, Decide: c.decide})
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Catcher) params(own cdp.Params) cdp.Params {
	maps.Copy(own, c.inContext)
	return own
}

// Close cancels a download that has not ended, which also removes its partial file.
func (c *Catcher) Close() {
	if caught, _ := c.look(); caught.guid != "" && caught.state != "completed" {
		const grace = 500 * time.Millisecond
		ctx, cancel := context.WithTimeout(context.Background(), grace)
		defer cancel()
		_ = c.session.Do(ctx, "Browser.cancelDownload", c.params(cdp.Params{"guid": caught.guid}))
	}
	c.stop()
	c.frames.stop()
	c.session.Close()
}

// Others names the downloads that the tab started after the first. The browser keeps them.
func (c *Catcher) Others() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.others
}

// Wait returns the file once the browser has all of it.
func (c *Catcher) Wait(ctx context.Context, progress Progress) (*File, error) {
	for {
		caught, failure := c.look()
		switch {
		case failure != nil:
			return nil, failure
		case caught.state == "completed":
			return c.open(ctx, caught, progress)
		case caught.state == "canceled":
			return nil, fault.Failed("download_failed", "the download of %s failed after %d bytes", quote.Text(caught.name), caught.received).
				WithHint("the server broke off or refused, or the browser did; download TARGET and --url say which")
		case c.heldAsInsecure(caught):
			return nil, &Insecure{URL: caught.url, Name: caught.name}
		case c.session.Err() != nil:
			return nil, c.session.Err()
		case caught.guid != "":
			progress(caught.received, caught.total)
		}
		// A connection that breaks sends no event.
		const checkConnection = 100 * time.Millisecond
		select {
		case <-c.changed:
		case <-time.After(checkConnection):
		case <-ctx.Done():
			return nil, unfinished(ctx, caught)
		}
	}
}

func unfinished(ctx context.Context, caught transfer) error {
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case caught.guid == "":
		return fault.Failed("no_download", "the click started no download in time").
			WithHint("tabwire snapshot    # shows what it did instead; --timeout allows a slow export more time")
	}
	return fault.Failed("timeout", "%s had not finished in time, after %d bytes, and was cancelled", quote.Text(caught.name), caught.received).
		WithHint("allow more time with --timeout; if the browser asks where to save or whether to keep files, use download TARGET or --url")
}
