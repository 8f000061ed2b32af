package tab

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/internal/waits"
)

const newTabPoll = 10 * time.Millisecond

// PopupKey is where the Store has the tab that the last action opened.
const PopupKey = "popup"

// LastPopup returns the id of the tab that this one's last action opened, or "".
func (t *Tab) LastPopup() string { return t.Store.Read(PopupKey) }

// savePopup is called after every action, so that one which opened nothing is not credited with an earlier one's tab.
func (t *Tab) savePopup(opened []cdp.Target, keepEarlier bool) {
	last := ""
	for _, each := range opened {
		last = cmp.Or(each.ID, last)
	}
	if last != "" || !keepEarlier {
		_ = t.Store.Write(PopupKey, last) // without it, follow is refused
	}
}

// opened reports whether this tab is a new one's opener.
func (t *Tab) opened(target cdp.Target) bool {
	return target.OpenerID == t.ID || target.OpenerID == t.MainFrame()
}

// identifyNewTabs fills in the ids of the tabs that the page opened, which it announces only by URL.
// One that the popup blocker declined gets none.
func (t *Tab) identifyNewTabs(ctx context.Context, opened []cdp.Target, earlier []string) {
	ctx, cancel := context.WithTimeout(ctx, waits.NewTabURL)
	defer cancel()
	for since, found := time.Now(), 0; ; time.Sleep(newTabPoll) {
		candidates, err := t.tabsOpenedSince(ctx, opened, earlier)
		// One that has gone again was a download.
		if err != nil || len(candidates) < found {
			return
		}
		// One press may open one tab, so it is the later ones that are declined.
		found = min(len(candidates), len(opened))
		arriving := false
		for i := range found {
			listed := candidates[found-1-i]
			opened[i].ID = listed.ID
			arriving = arriving || (isBlank(listed.URL) && !isBlank(opened[i].URL))
		}
		if !arriving && (found == len(opened) || time.Since(since) > waits.NewTab) {
			return
		}
	}
}

// tabsOpenedSince lists, latest first, the tabs that may be those announced.
func (t *Tab) tabsOpenedSince(ctx context.Context, announced []cdp.Target, earlier []string) ([]cdp.Target, error) {
	openers, err := t.targets(ctx)
	if err != nil {
		return nil, err
	}
	latestFirst, err := t.Browser.Tabs(ctx)
	return slices.DeleteFunc(latestFirst, func(each cdp.Target) bool {
		// A tab that a middle click opens names no opener. It has the link's address from the start.
		sameURL := !isBlank(each.URL) && slices.ContainsFunc(announced, func(o cdp.Target) bool { return o.URL == each.URL })
		return each.ID == t.ID || slices.Contains(earlier, each.ID) || (!t.opened(openers[each.ID]) && (openers[each.ID].OpenerID != "" || !sameURL))
	}), err
}

func isBlank(url string) bool { return url == "" || strings.HasPrefix(url, "about:") }
