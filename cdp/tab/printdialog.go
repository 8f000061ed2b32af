package tab

import (
	"context"
	"maps"
	"time"

	"tabwire/cdp"
)

// cancelIfOwn waits for a print dialog's title, which no event announces, and leaves a person's own dialog alone.
func (g *screenGuard) cancelIfOwn(previewID string) {
	const poll = 25 * time.Millisecond
	for ended := false; !ended; time.Sleep(poll) {
		ctx, cancel := context.WithTimeout(context.Background(), screenAnswersWithin)
		found, err := g.tab.cancelOpenPrint(ctx, previewID)
		cancel()
		g.mu.Lock()
		g.printed, ended = g.printed || found, found || err != nil || g.stopped
		g.mu.Unlock()
	}
}

// previewsAny reports whether a target is the print dialog of one of these tabs. Its title is all that says whose it is.
func previewsAny(preview cdp.Target, tabs map[string]cdp.Target) bool {
	for _, each := range tabs {
		if preview.IsPrintDialog() && preview.Title == each.Title {
			return true
		}
	}
	return false
}

// cancelPrint does what the dialog's Cancel button does. Closing its target would leave the page inside print().
func (t *Tab) cancelPrint(ctx context.Context, previewID string) error {
	preview, err := t.Browser.Attach(ctx, previewID)
	if err != nil {
		return err
	}
	defer preview.Close()
	// The dialog may be gone before it answers.
	if err = preview.Do(ctx, "Runtime.evaluate", cdp.Params{"expression": `chrome.send("dialogClose")`}); preview.Err() != nil {
		return nil
	}
	return err
}

// cancelOpenPrint cancels a print dialog that the tab, or one that it opened, has put up: the one with this id, or any for "".
func (t *Tab) cancelOpenPrint(ctx context.Context, id string) (found bool, err error) {
	targets, err := t.targets(ctx)
	family := maps.Clone(targets)
	maps.DeleteFunc(family, func(_ string, each cdp.Target) bool { return each.ID != t.ID && !t.opened(each) })
	for _, target := range targets {
		if (id == "" || id == target.ID) && previewsAny(target, family) {
			return true, t.cancelPrint(ctx, target.ID)
		}
	}
	return false, err
}
