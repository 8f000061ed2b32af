package chores

import (
	"context"
	"slices"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/phrase"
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
	for len(presses) < maxPresses {
		first := len(presses) == 0
		var front *overlay
		var chosen choice
		err := page.Retry(ctx, func() (err error) {
			if front, err = frontOverlay(ctx, page, !first); err != nil {
				return err
			}
			if front == nil && first && !how.IfAny {
				return refs.NotYet(fault.Failed("nothing_to_dismiss", "no modal or cookie banner is showing").WithHint("--if-any allows that"))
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
		presses = append(presses, Press{front.name(), chosen.control})
		if err := awaitAnswer(ctx, page, front, chosen, how.Accept); err != nil {
			return presses, err
		}
		// Agreeing to one thing is no agreement to the next.
		if how.Accept {
			return presses, nil
		}
	}
	return presses, fault.Failed("not_dismissed", "it is still there after %d presses", maxPresses).WithHint("tabwire snapshot")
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
	return element.Click(ctx, leftClick())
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
		return refs.NotYet(fault.Failed("not_dismissed", "the %s is still there after %s", was.name(), pressed.control.Label()).WithHint("tabwire snapshot"))
	})
}

// overlay is a modal, dialog or banner, as it was seen.
type overlay struct {
	Kind  string         `json:"kind"`
	Named bool           `json:"named"` // its markup speaks of cookies or consent
	Parts []view.Control `json:"parts"`

	frame    *refs.Frame
	text     phrase.Text
	controls []view.Control
	consent  bool
}

func (o *overlay) name() string {
	if o.consent {
		return "cookie banner"
	}
	return o.Kind
}

// isStill reports whether this is an earlier overlay: unchanged or, unless a change was all that was due, in any form.
func (o *overlay) isStill(was *overlay, changeWillDo bool) bool {
	sameControls := slices.EqualFunc(o.controls, was.controls, func(one, other view.Control) bool {
		return one.Name == other.Name && slices.Equal(one.States, other.States)
	})
	if sameControls && o.text == was.text {
		return true
	}
	return !changeWillDo && o.consent == was.consent && o.Parts[0].Ref == was.Parts[0].Ref && len(o.controls) > 0
}

// frontOverlay is the first that can be put away. Only one modal goes per command: the one beneath may hold work.
func frontOverlay(ctx context.Context, page *refs.Page, onlyConsent bool) (*overlay, error) {
	overlays, err := findOverlays(ctx, page)
	if len(overlays) > 0 && overlays[0].Kind == "modal" && overlays[0].frame == page.Scope() {
		if onlyConsent && !overlays[0].consent {
			return nil, err
		}
		return overlays[0], err
	}
	if at := slices.IndexFunc(overlays, func(each *overlay) bool { return each.consent }); at >= 0 {
		return overlays[at], err
	}
	if len(overlays) > 0 && !onlyConsent {
		return overlays[0], err
	}
	return nil, err
}

func findOverlays(ctx context.Context, page *refs.Page) (overlays []*overlay, err error) {
	err = page.Scope().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		var found struct {
			Overlays []*overlay `json:"overlays"`
			Frames   []string   `json:"frames"`
		}
		if err := frame.Call(ctx, "overlays", nil, &found); err != nil {
			return nil, err
		}
		for _, each := range found.Overlays {
			if err := each.read(ctx, frame); err != nil {
				return nil, err
			}
			if each.isDismissible() {
				overlays = append(overlays, each)
			}
		}
		return found.Frames, nil
	})
	return overlays, err
}

// read takes in what the overlay says and offers, through any frames in it.
func (o *overlay) read(ctx context.Context, frame *refs.Frame) error {
	o.frame = frame
	var text strings.Builder
	for _, part := range o.Parts {
		seen, err := (&refs.Element{Control: part, Frame: frame}).Look(ctx, refs.Looking{URLs: true})
		if err != nil {
			return err
		}
		for _, line := range seen.Lines {
			for _, each := range line.Parts {
				text.WriteString(" " + each.Text + " " + each.Name)
			}
		}
		o.controls = append(o.controls, seen.Elements()...)
	}
	o.text = phrase.Of(text.String())
	o.consent = o.asksConsent()
	return nil
}
