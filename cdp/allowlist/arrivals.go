package allowlist

import (
	"context"
	"slices"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/internal/waits"
)

const popupPoll = 5 * time.Millisecond

type announcement struct {
	url   string
	since time.Time
}

func (p *popups) onAnnouncement(event cdp.Event) {
	inNewTab := event.Method == "Page.frameRequestedNavigation" && strings.HasPrefix(event.Params.Get("disposition").Str, "new")
	if event.Method == "Page.windowOpen" || inNewTab {
		p.forgetStale()
		p.announced = append(p.announced, announcement{cdp.WithoutFragment(event.Params.Get("url").Str), time.Now()})
	}
}

// take uses up the announcements of an address, and reports whether there was one.
func (p *popups) take(url string) bool {
	before := len(p.announced)
	p.announced = slices.DeleteFunc(p.announced, func(each announcement) bool { return each.url == url })
	return len(p.announced) < before
}

func (p *popups) forgetStale() {
	p.announced = slices.DeleteFunc(p.announced, func(each announcement) bool { return time.Since(each.since) > waits.NewTabURL })
}

func (g *Guard) awaitPopups(ctx context.Context) {
	for g.popupsPending() {
		select {
		case <-time.After(popupPoll):
		case <-ctx.Done():
			return
		}
	}
}

func (g *Guard) popupsPending() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, opened := range g.popups.byID {
		limit := waits.NewTabURL
		if opened.asked == "" {
			limit = waits.GuardedNewTab
		}
		if !opened.arrived && time.Since(opened.since) < limit {
			return true
		}
	}
	g.popups.forgetStale()
	// A tab that has appeared and asked for nothing yet may be the one that was announced.
	return slices.ContainsFunc(g.popups.announced, func(each announcement) bool {
		return len(g.popups.unclaimed) > 0 || time.Since(each.since) < waits.GuardedNewTab
	})
}

// stillOpen waits for the tabs that the page announced to reach their pages, and leaves out those that were closed.
func (g *Guard) stillOpen(ctx context.Context, announced []cdp.Target) []cdp.Target {
	g.awaitPopups(ctx)
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, asked := range g.popups.closed {
		// One that a script opened blank and then sent on was announced as blank.
		for _, address := range []string{asked, "about:blank"} {
			if at := slices.IndexFunc(announced, func(each cdp.Target) bool { return cdp.WithoutFragment(each.URL) == address }); at >= 0 {
				announced = slices.Delete(announced, at, at+1)
				break
			}
		}
	}
	return announced
}
