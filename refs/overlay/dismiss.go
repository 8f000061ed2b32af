// Package overlay puts away what lies over a page: modals, pop-ups and cookie banners.
package overlay

import (
	"context"
	"slices"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/refs/view"
)

// maxPresses is enough for a banner's settings with a switch for each purpose.
const maxPresses = 25

// Press is one input that Dismiss made.
type Press struct {
	Overlay string        `json:"overlay"`           // "cookie banner", "modal", "dialog" or "banner"
	Control *view.Control `json:"control,omitempty"` // nil for the Escape key
}

// Dismissal says how to put an overlay away.
type Dismissal struct {
	Accept bool
	IfAny  bool // look once, and let there be nothing
}

// Dismiss puts away the overlay in front and any cookie banners, and checks that each went. Use it within an action.
// It returns the presses made, also with an error.
func Dismiss(ctx context.Context, page *refs.Page, how Dismissal) (presses []Press, err error) {
	var last choice
	for len(presses) < maxPresses {
		first := len(presses) == 0
		var front *overlay
		var chosen choice
		err := page.Retry(ctx, func() (err error) {
			overlays, err := findOverlays(ctx, page)
			if err != nil {
				return err
			}
			front = inFront(overlays, page.Scope(), !first)
			if last.step && len(overlays) > 0 && front == nil {
				front = overlays[0]
				front.consent = true // Its settings need not say so again.
			}
			if front == nil && last.step {
				return refs.NotYet(fault.New("unconfirmed", "the cookie banner went after %s, before any choice was saved", last.control.Label()).
					WithHint("tabwire snapshot"))
			}
			if front == nil && first && !how.IfAny {
				return refs.NotYet(fault.New("nothing_to_dismiss", "no modal or cookie banner is showing").WithHint("--if-any allows that"))
			}
			if front == nil {
				return nil
			}
			if chosen, err = front.choose(how.Accept); err != nil {
				return refs.NotYet(err) // its buttons may be on their way
			}
			return chosen.press(ctx, page)
		})
		if err != nil || front == nil {
			return presses, err
		}
		presses, last = append(presses, Press{front.name(), chosen.control}), chosen
		if err := awaitAnswer(ctx, page, front, chosen, how.Accept); err != nil {
			return presses, err
		}
		// Agreeing to one thing is no agreement to the next.
		if how.Accept {
			return presses, nil
		}
	}
	return presses, fault.New("not_dismissed", "it is still there after %d presses", maxPresses).WithHint("tabwire snapshot")
}

func (c choice) press(ctx context.Context, page *refs.Page) error {
	if c.control == nil {
		escape, err := tab.ParseChord("Escape")
		if err == nil {
			_, err = page.Press(ctx, escape)
		}
		return err
	}
	element, err := page.One(ctx, locator.Ref(int(c.control.Ref)))
	if fault.Is(err, "stale_ref") {
		return refs.NotYet(err)
	}
	if err != nil {
		return err
	}
	return element.Click(ctx, refs.Click{})
}

// awaitAnswer waits until an overlay has gone or, after a step on the way to that, has changed.
func awaitAnswer(ctx context.Context, page *refs.Page, was *overlay, pressed choice, accept bool) error {
	if err := page.Settle(ctx); err != nil {
		return err
	}
	return page.Retry(ctx, func() error {
		overlays, err := findOverlays(ctx, page)
		if err != nil || !slices.ContainsFunc(overlays, func(now *overlay) bool { return now.isStill(was, pressed.step) }) {
			return err
		}
		if pressed.control == nil {
			return refs.NotYet(was.noWayOut(accept))
		}
		return refs.NotYet(fault.New("not_dismissed", "the %s is still there after %s", was.name(), pressed.control.Label()).WithHint("tabwire snapshot"))
	})
}
