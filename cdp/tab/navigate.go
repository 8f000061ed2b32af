package tab

import (
	"context"

	"tabwire/cdp"
	"tabwire/cdp/inflight"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Navigate starts loading a URL, and returns once its server has answered or failed to.
// The watch that runs meanwhile learns the status, or the network error.
func (t *Tab) Navigate(ctx context.Context, url string) error {
	if err := t.Permits(url); err != nil {
		return err
	}
	downloads := t.refuseDownloads()
	defer downloads.stop()
	if err := t.catchUpUnlessPrepared(ctx); err != nil {
		return err
	}
	result, err := t.Call(ctx, "Page.navigate", cdp.Params{"url": url})
	switch {
	case cdp.Refused(err):
		return fault.New("bad_url", "the browser cannot open %s: %w", quote.Text(url), err).
			WithHint("tabwire goto https://example.com")
	case fault.Is(err, "no_answer"):
		t.Send("Page.stopLoading", nil)
		return fault.New("timeout", "%s did not answer in time; the tab stays on its page", quote.Line(url)).
			WithHint("check that the server is up, or allow more time with --timeout")
	case err != nil:
		if ctx.Err() != nil {
			t.Send("Page.stopLoading", nil)
		}
		return err
	case downloads.refused.Load(), result.Get("isDownload").Bool():
		outcome := "nothing was saved"
		if !downloads.refused.Load() && !downloads.cancelled() {
			outcome = "the browser has saved it in its own folder"
		}
		return fault.New("is_download", "%s is a file to download, not a page; %s", quote.Line(url), outcome).
			WithHint("tabwire download --url %s", quote.Shell(url))
	case result.Get("errorText").Str == inflight.Aborted:
		return fault.New("navigation_cancelled", "the navigation was cancelled; the tab stays on its page").
			WithHint("tabwire status")
	}
	return nil
}

// Restart gives a tab that has crashed a new, blank page.
func (t *Tab) Restart(ctx context.Context) error {
	t.ClearCrash()
	return t.Do(ctx, "Page.navigate", cdp.Params{"url": "about:blank"})
}

// Reload loads the current page again.
func (t *Tab) Reload(ctx context.Context) error {
	if err := t.expectNavigation(ctx); err != nil {
		return err
	}
	return t.Do(ctx, "Page.reload", nil)
}

// Travel moves through the tab's history: -1 is back, 1 is forward.
func (t *Tab) Travel(ctx context.Context, steps int) error {
	past, err := t.history(ctx)
	if err != nil {
		return err
	}
	to := past.current + steps
	// A tab made for a session starts blank, which is no page to go back to.
	if to < 0 || to >= len(past.entries) || (to == 0 && past.entries[0].url == "about:blank") {
		return fault.New("no_history", "the tab's history has no page in that direction").WithHint("tabwire goto URL")
	}
	if err := t.Permits(past.entries[to].url); err != nil {
		return err
	}
	if err := t.expectNavigation(ctx); err != nil {
		return err
	}
	return t.Do(ctx, "Page.navigateToHistoryEntry", cdp.Params{"entryId": past.entries[to].id})
}

// catchUp waits until the page has handled what a watch sent it. The browser navigates without asking the page,
// which would otherwise miss the start.
func (t *Tab) catchUp(ctx context.Context) error {
	return t.FindMainFrame(ctx)
}

// PrepareToNavigate switches on what a watch of a navigation needs, so that the call which finds out whether the page
// answers at all also does the catching up.
func (t *Tab) PrepareToNavigate() {
	t.Wake()
	t.Once(t.Session, "Page.enable", nil)
	t.WatchNetwork(t.Session)
	t.Once(t.Session, "Runtime.enable", nil)
	t.prepared = t.Send("Page.getFrameTree", nil)
}

func (t *Tab) catchUpUnlessPrepared(ctx context.Context) error {
	prepared := t.prepared
	if t.prepared = nil; prepared.Answered() {
		if tree, err := prepared.Wait(ctx); err == nil {
			t.SetMainFrame(tree.Get("frameTree.frame.id").Str)
			return nil
		}
	}
	return t.catchUp(ctx)
}

func (t *Tab) expectNavigation(ctx context.Context) error {
	if err := t.catchUp(ctx); err != nil {
		return err
	}
	t.mu.Lock()
	watch := t.watch
	t.mu.Unlock()
	if watch != nil {
		watch.expectNavigation(t.MainFrame())
	}
	return nil
}

type historyEntry struct {
	id  int64
	url string
}

type history struct {
	entries []historyEntry
	current int
}

func (t *Tab) history(ctx context.Context) (history, error) {
	result, err := t.Call(ctx, "Page.getNavigationHistory", nil)
	past := history{current: int(result.Get("currentIndex").Int())}
	for _, entry := range result.Get("entries").Array() {
		past.entries = append(past.entries, historyEntry{entry.Get("id").Int(), entry.Get("url").Str})
	}
	if err == nil && (past.current < 0 || past.current >= len(past.entries)) {
		err = fault.New("no_history", "the tab has no history yet").WithHint("tabwire goto URL")
	}
	return past, err
}
