package download

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/request"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/quote"
	"tabwire/internal/waits"
)

// Catcher waits for the download that a tab is about to start.
//
// Where downloads go is one setting for the whole browser, so it is never changed: the browser saves the file in
// its own folder, and says where. Other downloads land where they always do, whatever becomes of this process.
type Catcher struct {
	tab       *tab.Tab
	session   *cdp.Session // one of its own on the browser, whose end undoes everything
	inContext cdp.Params   // what names the tab's browser context in a call
	staging   string       // where the file is sent, unless that is the browser's own folder
	release   func()       // ends this command's turn at the browser-wide setting
	frames    *frames
	since     time.Time
	changed   chan struct{}
	stop      func()
	hooks     []*hook
	offering  sync.WaitGroup

	mu          sync.Mutex // guards the fields below
	navigations []*navigation
	transfers   []*transfer
	chosen      *transfer // the click's
	posted      []string  // the URLs that were not merely asked for
	failure     error
}

// Expect starts to watch. Close the result. Where the browser has no download folder to use, the file passes through staging.
func Expect(ctx context.Context, t *tab.Tab, staging string) (*Catcher, error) {
	inContext, err := t.InContext(ctx, cdp.Params{})
	if err != nil {
		return nil, err
	}
	c := &Catcher{tab: t, inContext: inContext, since: time.Now(), changed: make(chan struct{}, 1), release: func() {}}
	if err := c.chooseFolder(ctx, staging); err != nil {
		return nil, err
	}
	if c.session, err = t.Browser.SeparateSession(ctx); err != nil {
		c.release()
		return nil, err
	}
	if c.frames, err = trackFrames(ctx, t, c.session); err != nil {
		c.session.Close()
		c.release()
		return nil, err
	}
	c.hooks = installHooks(ctx, t, c.frames.sessions)
	for _, each := range c.hooks {
		go c.awaitBlob(ctx, each)
	}
	stopBrowser, stopTab := c.session.Listen(c.observe), t.Listen(c.noticeBlock)
	c.stop = func() {
		stopBrowser()
		stopTab()
	}
	behavior := c.params(cdp.Params{"behavior": "default", "eventsEnabled": true})
	if c.staging != "" {
		behavior["behavior"], behavior["downloadPath"] = "allowAndName", c.staging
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

// The oldest version that was seen to say where it has saved a file.
const namesSavedFileSince = 143

// chooseFolder decides on staging. An isolated tab has no download folder, and a setting that is all its own. The
// headless shell saves nothing by default, and an old browser does not say where: with no person at either, the
// browser-wide setting can change, for one command at a time.
func (c *Catcher) chooseFolder(ctx context.Context, staging string) error {
	if len(c.inContext) > 0 {
		c.staging = staging
		return nil
	}
	version, err := c.tab.Browser.Version(ctx)
	if err != nil || (!version.IsHeadlessShell() && !version.Before(namesSavedFileSince)) {
		return err
	}
	switch headless, err := c.tab.Browser.Headless(ctx); {
	case err != nil:
		return err
	case !headless:
		return fault.From(version.Lacks("say where it saves a download", namesSavedFileSince)).
			WithHint("use download TARGET or --url, or Chrome or Chromium %d or later", namesSavedFileSince)
	}
	unlock, err := home.Lock(ctx, staging+".lock")
	if err != nil {
		return err
	}
	c.staging, c.release = staging, unlock
	// Another's browser is mostly in a container, where it cannot make a folder of this user's home.
	if !c.tab.Browser.Endpoint.Managed() && (runtime.GOOS != "windows" || !strings.Contains(version.UserAgent, "Windows")) {
		c.staging = "/tmp/tabwire-" + rand.Text()
		c.release = func() {
			_ = os.Remove(c.staging)
			unlock()
		}
	}
	return nil
}

func (c *Catcher) params(own cdp.Params) cdp.Params {
	maps.Copy(own, c.inContext)
	return own
}

// Close cancels a download that has not ended, which also removes its partial file.
func (c *Catcher) Close() {
	const grace = 500 * time.Millisecond
	if caught, _ := c.look(); caught.guid != "" && caught.state != "completed" {
		ctx, cancel := context.WithTimeout(context.Background(), grace)
		defer cancel()
		_ = c.session.Do(ctx, "Browser.cancelDownload", c.params(cdp.Params{"guid": caught.guid}))
	}
	c.closeEmptyTab()
	c.stop()
	c.offering.Wait()
	for _, each := range c.hooks {
		each.causes.Tell("stop")
		each.blobs.Tell("stop")
	}
	c.frames.stop()
	c.session.Close()
	if c.staging != "" {
		// The next command's setting must come after the end of this one.
		ctx, cancel := context.WithTimeout(context.Background(), grace)
		defer cancel()
		_ = c.session.Ping(ctx)
	}
	c.release()
}

// closeEmptyTab does for the headless shell what Chrome does by itself: a tab that was opened for the file alone goes.
func (c *Catcher) closeEmptyTab() {
	caught, _ := c.look()
	if caught.guid == "" || c.frames.kind(caught.frameID) != popup {
		return
	}
	c.mu.Lock()
	showsPage := slices.ContainsFunc(c.navigations, func(each *navigation) bool {
		return each.frameID == caught.frameID && each.url != cdp.WithoutFragment(caught.url)
	})
	c.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), waits.FrameAnswer)
	defer cancel()
	if version, _ := c.tab.Browser.Version(ctx); version.IsHeadlessShell() && !showsPage {
		_ = c.tab.Browser.CloseTab(ctx, caught.frameID)
	}
}

// Others names the tab's further downloads, the click's or an earlier action's. The browser keeps them.
func (c *Catcher) Others() (names []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, each := range c.transfers {
		if each != c.chosen && each.blob == nil {
			names = append(names, each.name)
		}
	}
	return names
}

// Wait returns the file once the browser has all of it.
func (c *Catcher) Wait(ctx context.Context, progress Progress) (*File, error) {
	for {
		c.choose(ctx)
		caught, failure := c.look()
		switch {
		case failure != nil:
			return nil, failure
		case caught.blob != nil:
			return nil, caught.blob
		case caught.state == "completed":
			return c.open(ctx, caught, progress)
		case caught.state == "canceled":
			return nil, fault.New("download_failed", "the download of %s failed after %d bytes", quote.Text(caught.name), caught.received).
				WithHint("the server broke off or refused, or the browser did; download TARGET and --url say which")
		case c.heldAsInsecure(caught):
			return nil, &Refetch{URL: caught.url, Name: caught.name, Client: request.New(c.tab, c.tab.Session, c.tab.ID)}
		case c.session.Err() != nil:
			return nil, c.session.Err()
		case caught.guid != "":
			progress(caught.received, caught.total)
		}
		select {
		case <-c.changed:
		case <-time.After(waits.ConnectionCheck):
		case <-ctx.Done():
			return nil, c.unfinished(ctx, caught)
		}
	}
}

func (c *Catcher) unfinished(ctx context.Context, caught transfer) error {
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case caught.guid == "" && len(c.Others()) > 0:
		return fault.New("no_download", "nothing shows that the click started the download of %s, so it is left in the browser's folder", quote.Text(c.Others()[0])).
			WithHint("an earlier action may have ordered it; tabwire snapshot shows what the click did")
	case caught.guid == "":
		return fault.New("no_download", "the click started no download in time").
			WithHint("tabwire snapshot    # shows what it did instead; --timeout allows a slow export more time")
	}
	return fault.New("timeout", "%s had not finished in time, after %d bytes, and was cancelled", quote.Text(caught.name), caught.received).
		WithHint("allow more time with --timeout; if the browser asks where to save or whether to keep files, use download TARGET or --url")
}
