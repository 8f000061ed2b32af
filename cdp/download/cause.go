package download

import (
	"context"
	"slices"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/request"
	"tabwire/internal/waits"
)

// A page that starts a download as it leaves does both within this time.
const leavesWithin = time.Second

// navigation is a request for a document or a file, made since the watch began.
type navigation struct {
	id, url, frameID string // of its latest redirect
	began            time.Time
	awaited          bool // it may yet bring a file
}

// addNavigation is called with mu held.
func (c *Catcher) addNavigation(started navigation, redirectedFrom string) {
	for _, earlier := range c.navigations {
		if redirectedFrom != "" && earlier.id == redirectedFrom {
			earlier.id, earlier.url = started.id, started.url
			return
		}
	}
	c.navigations = append(c.navigations, &started)
}

// askedAt returns when the page asked for a download that has just begun: zero if that was before the watch. It is
// called with mu held.
func (c *Catcher) askedAt(url string) (asked time.Time) {
	if !request.IsWeb(url) {
		return time.Now()
	}
	for _, each := range c.navigations {
		if each.url == cdp.WithoutFragment(url) {
			if each.awaited = false; asked.IsZero() {
				asked = each.began
			}
		}
	}
	return asked
}

// choose settles on the click's download, once it has begun: of those that the click can have caused, the first that the
// page asked for.
func (c *Catcher) choose(ctx context.Context) {
	c.mu.Lock()
	chosen, begun := c.chosen, slices.Clone(c.transfers)
	c.mu.Unlock()
	if chosen != nil {
		return
	}
	for _, each := range begun {
		if !each.judged {
			each.caused, each.judged = c.isCaused(ctx, each), true
		}
		if each.caused && (chosen == nil || each.asked.Before(chosen.asked)) {
			chosen = each
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if chosen != nil && len(begun) == len(c.transfers) &&
		!slices.ContainsFunc(c.navigations, func(each *navigation) bool { return each.awaited && each.began.Before(chosen.asked) }) {
		c.chosen = chosen
	}
}

// isCaused tells the click's downloads from those that an earlier action ordered.
func (c *Catcher) isCaused(ctx context.Context, begun *transfer) bool {
	if c.frames.kind(begun.frameID) == popup || c.frames.arrivedBefore(begun.frameID, begun.asked) {
		return true
	}
	if begun.asked.IsZero() {
		return false
	}
	// A page that runs no script cannot have put a download off.
	if !slices.ContainsFunc(c.hooks, func(each *hook) bool { return each.frameID == c.frames.top }) {
		return true
	}
	for _, each := range c.hooks {
		asking, cancel := ctx, context.CancelFunc(func() {})
		if each.causes.Session != c.tab.Session {
			asking, cancel = context.WithTimeout(ctx, waits.FrameAnswer)
		}
		caused, err := each.causes.Call(asking, "caused", begun.asked.Sub(each.since).Milliseconds())
		if cancel(); caused.Bool() || (cdp.DocumentGone(err) && c.leftAround(each.frameID, begun.asked)) {
			return true
		}
	}
	return false
}

// leftAround reports whether a frame, whose document can no longer be asked, set out for another at about that time.
func (c *Catcher) leftAround(frameID string, asked time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(c.navigations, func(each *navigation) bool {
		return each.frameID == frameID && each.began.Sub(asked).Abs() < leavesWithin
	})
}
