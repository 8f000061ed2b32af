package tab

import (
	"context"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

// restoreFront gives the person back the tab that was in front before the action, unless that was this one.
func (g *screenGuard) restoreFront() {
	ctx, cancel := context.WithTimeout(context.Background(), screenAnswersWithin)
	defer cancel()
	listing, _ := g.before.Wait(ctx) // a browser that does not say which is in front keeps its own order
	raised := g.toRaise(ctx, listing.Get("targetInfos").Array())
	raise := func() {
		for _, id := range raised {
			params := cdp.Params{"targetId": id}
			if g.tab.Do(ctx, "Target.activateTarget", params) != nil {
				_, _ = g.tab.Browser.Call(ctx, "Target.activateTarget", params) // the tab has closed
			}
		}
	}
	if raise(); len(raised) == 0 {
		return
	}
	// The script that opened a tab often goes on to focus it.
	const scriptEndsWithin = 250 * time.Millisecond
	_, _ = g.tab.Answers(ctx, scriptEndsWithin)
	raise()
}

// toRaise names the tab that was in front of this tab's window, and then the person's if that is another.
func (g *screenGuard) toRaise(ctx context.Context, tabs []gjson.Result) []string {
	g.mu.Lock()
	own := g.family[g.tab.ID]
	g.mu.Unlock()
	fronts := slices.DeleteFunc(slices.Clone(tabs), func(each gjson.Result) bool { return !each.Get("embedderData.tabActive").Bool() })
	if len(fronts) == 0 {
		return nil
	}
	persons, beside := fronts[0], fronts[0]
	if len(fronts) > 1 {
		persons, beside = g.lastUsed(ctx, fronts), g.inOwnWindow(ctx, fronts)
	}
	// The browser does not say which page is which tab's, so a twin leaves it open whether this one was in front.
	twins := slices.DeleteFunc(slices.Clone(tabs), func(each gjson.Result) bool { return each.Get("url").Str != own.URL })
	if len(twins) == 1 && twins[0].Raw == persons.Raw {
		return nil
	}
	return slices.Compact([]string{beside.Get("targetId").Str, persons.Get("targetId").Str})
}

// lastUsed picks among the front tabs of several windows. The browser does not say which window has the focus, so it is
// the one whose tab was raised last, a pop-up window aside.
func (g *screenGuard) lastUsed(ctx context.Context, fronts []gjson.Result) gjson.Result {
	targets, _ := g.tab.targets(ctx)
	latestFirst, _ := g.tab.Browser.Tabs(ctx)
	for _, page := range latestFirst {
		for _, front := range fronts {
			if front.Get("url").Str == page.URL && (targets[page.ID].OpenerID == "" || front.Get("embedderData.tabStripIndex").Int() > 0) {
				return front
			}
		}
	}
	return fronts[0]
}

func (g *screenGuard) inOwnWindow(ctx context.Context, fronts []gjson.Result) gjson.Result {
	window := func(id string) int64 {
		found, _ := g.tab.Call(ctx, "Browser.getWindowForTarget", cdp.Params{"targetId": id})
		return found.Get("windowId").Int()
	}
	own := window(g.tab.ID)
	return fronts[max(slices.IndexFunc(fronts, func(front gjson.Result) bool { return window(front.Get("targetId").Str) == own }), 0)]
}
