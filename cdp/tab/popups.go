package tab

import (
	"context"
	"slices"
	"time"

	"tabwire/cdp"
)

// A page announces a new tab just before the browser makes it, or its popup blocker declines to.
const newTabAppearsWithin = 500 * time.Millisecond

// identifyNewTabs fills in the ids of the tabs that the page opened, which it announces only by URL.
// One that the popup blocker declined gets none.
func (t *Tab) identifyNewTabs(ctx context.Context, opened []cdp.Target, earlier []string) {
	ctx, cancel := context.WithTimeout(ctx, newTabAppearsWithin)
	defer cancel()
	for ctx.Err() == nil {
		listing, err := t.Call(ctx, "Target.getTargets", nil)
		// Tabs has the latest first, which tells a new tab from one that the page opened earlier.
		latestFirst, listErr := t.Browser.Tabs(ctx)
		if err != nil || listErr != nil {
			return
		}
		openers := map[string]string{}
		for _, info := range listing.Get("targetInfos").Array() {
			target := cdp.TargetFrom(info)
			openers[target.ID] = target.OpenerID
		}
		candidates := slices.DeleteFunc(latestFirst, func(each cdp.Target) bool {
			sameURL := slices.ContainsFunc(opened, func(o cdp.Target) bool { return o.URL == each.URL })
			return each.ID == t.ID || slices.Contains(earlier, each.ID) || (openers[each.ID] != t.ID && (openers[each.ID] != "" || !sameURL))
		})
		// One press may open one tab, so it is the later ones that are declined.
		found := min(len(candidates), len(opened))
		for i := range found {
			opened[i].ID = candidates[found-1-i].ID
		}
		if found == len(opened) {
			return
		}
		const poll = 10 * time.Millisecond
		time.Sleep(poll)
	}
}
