package refs

import (
	"context"
	"maps"
	"time"

	"tabwire/internal/fault"
	"tabwire/refs/locator"
	"tabwire/refs/view"
)

// farthest is beyond the end of any page.
const farthest = 1 << 30

// Scrolled is where a box stands after scrolling, in CSS pixels.
type Scrolled struct {
	Box      *Element `json:"-"` // its Ref is 0 for the page itself
	Position float64  `json:"position"`
	Moved    float64  `json:"moved"`
	Before   float64  `json:"before"` // how much lies above, or to the left
	After    float64  `json:"after"`
	Redrew   bool     `json:"redrew"` // whether the page changed in answer
}

// Scroll scrolls up, down, left or right by some pixels or, for 0, a screenful; or to the top or bottom.
// It moves the box at within, or else the one that a person would expect.
func (p *Page) Scroll(ctx context.Context, direction string, pixels float64, within *locator.Locator) (Scrolled, error) {
	sideways := direction == "left" || direction == "right"
	boxes, err := p.scrollers(ctx, within, sideways, 1)
	if err != nil {
		return Scrolled{}, err
	}
	if len(boxes) == 0 && within != nil {
		return Scrolled{}, fault.Failed("not_scrollable", "%s has nothing to scroll that way", within).
			WithHint("tabwire mouse wheel 500    # for a box that scrolls by script; hover it first")
	}
	box := &Element{Frame: p.scope, Control: view.Control{Role: "page"}}
	if len(boxes) > 0 {
		box = boxes[0]
	}
	sign := 1.0
	if direction == "up" || direction == "left" || direction == "top" {
		sign = -1
	}
	move := Args{"screens": sign}
	if direction == "top" || direction == "bottom" {
		move = Args{"to": sign * farthest}
	} else if pixels > 0 {
		move = Args{"by": sign * pixels}
	}
	if len(boxes) == 0 {
		return Scrolled{Box: box}, nil
	}
	scrolled, err := box.scroll(ctx, sideways, move)
	if err == nil {
		// An endless list grows as its end comes into view.
		p.Redraw()
		err = p.Settle(ctx)
	}
	if err != nil {
		return scrolled, Final(err)
	}
	settled, err := box.scroll(ctx, sideways, nil)
	settled.Moved = scrolled.Moved
	return settled, Final(err)
}

func (p *Page) scrollers(ctx context.Context, within *locator.Locator, sideways bool, most int) (boxes []*Element, err error) {
	err = p.Retry(ctx, func() error {
		around := &Element{Frame: p.scope}
		if within != nil {
			if around, err = p.One(ctx, *within); err != nil {
				return err
			}
		}
		var controls []view.Control
		err := around.Call(ctx, "scrollers", Args{"sideways": sideways, "most": most}, &controls)
		for _, control := range controls {
			boxes = append(boxes, &Element{Control: control, Frame: around.Frame, Visible: true})
		}
		return err
	})
	return boxes, err
}

func (e *Element) scroll(ctx context.Context, sideways bool, move Args) (Scrolled, error) {
	args := Args{"sideways": sideways}
	maps.Copy(args, move)
	scrolled := Scrolled{Box: e}
	err := e.Call(ctx, "scroll", args, &scrolled)
	return scrolled, err
}

// ScrollTo brings a target into view. If the page does not have it, it scrolls through the lists that draw their
// rows only as they come into view.
func (p *Page) ScrollTo(ctx context.Context, target locator.Locator, within *locator.Locator) (*Element, error) {
	if within != nil && target.RefNumber() == 0 && target.Point == nil {
		box, err := p.Await(ctx, *within)
		if err != nil {
			return nil, err
		}
		target.Steps = append(locator.Ref(int(box.Ref)).Steps, target.Steps...)
	}
	found, err := p.shows(ctx, target)
	if err == nil && !found {
		err = p.searchLists(ctx, target, within)
	}
	if err != nil {
		return nil, Final(err)
	}
	p.Redraw()
	return p.With(ctx, target, func(element *Element) error { return element.Call(ctx, "reveal", nil, nil) })
}

func (p *Page) shows(ctx context.Context, target locator.Locator) (bool, error) {
	matches, err := p.Find(ctx, target)
	return len(OnlyVisible(matches)) > 0, err
}

func (p *Page) searchLists(ctx context.Context, target locator.Locator, within *locator.Locator) error {
	const listsTried = 5
	boxes, err := p.scrollers(ctx, within, false, listsTried)
	if err != nil {
		return err
	}
	for _, box := range boxes {
		start, err := box.scroll(ctx, false, nil)
		if err != nil {
			return err
		}
		if found, err := p.searchList(ctx, target, start); found || err != nil {
			return err
		}
		if _, err := box.scroll(ctx, false, Args{"to": start.Position}); err != nil {
			return err
		}
	}
	return nil
}

// searchList goes from where a box stands to its end, and then from its top to where it stood.
func (p *Page) searchList(ctx context.Context, target locator.Locator, start Scrolled) (bool, error) {
	const plainAfter = 3 // screenfuls without a change, after which the box is taken for an ordinary one
	unchanged, wrapped := 0, false
	for move := (Args{"screens": 1}); time.Now().Before(p.Deadline); {
		at, err := start.Box.scroll(ctx, false, move)
		if err == nil && at.After == 0 {
			err = p.Settle(ctx)
		}
		if err != nil {
			return false, err
		}
		if found, err := p.shows(ctx, target); found || err != nil {
			return found, err
		}
		if unchanged++; at.Redrew {
			unchanged = -farthest
		}
		switch move = (Args{"screens": 1}); {
		case wrapped && (at.Before >= start.Before || at.After == 0):
			return false, nil
		case at.Moved == 0 && !wrapped:
			move, wrapped = Args{"to": -farthest}, true
		case unchanged >= plainAfter:
			move = Args{"to": farthest}
		}
	}
	return false, fault.Failed("not_found", "%s had not come into view when the time ran out", target).
		WithHint("repeat the command to go on from here, or filter the list")
}
