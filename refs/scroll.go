package refs

import (
	"context"
	"time"

	"tabwire/internal/fault"
	"tabwire/refs/locator"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

// farthest is beyond the end of any page.
const farthest = 1 << 30

const (
	scrollersOp script.ElementOp[scrollersArgs, []view.Control] = "gesture.scrollers"
	scrollOp    script.ElementOp[scrollMove, Scrolled]          = "gesture.scroll"
	revealOp    script.ElementOp[script.None, script.None]      = "gesture.reveal"
)

type scrollersArgs struct {
	Sideways bool `json:"sideways"`
	Most     int  `json:"most"`
}

// scrollMove is a distance, a number of screenfuls or a position. With none, the box is only measured.
type scrollMove struct {
	Sideways bool     `json:"sideways"`
	By       float64  `json:"by,omitempty"`
	Screens  float64  `json:"screens,omitempty"`
	To       *float64 `json:"to,omitempty"`
}

func scrollTo(position float64) scrollMove { return scrollMove{To: &position} }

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
		return Scrolled{}, fault.New("not_scrollable", "%s has nothing to scroll that way", within).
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
	move := scrollMove{Screens: sign}
	if direction == "top" || direction == "bottom" {
		move = scrollTo(sign * farthest)
	} else if pixels > 0 {
		move = scrollMove{By: sign * pixels}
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
		return scrolled, err
	}
	settled, err := box.scroll(ctx, sideways, scrollMove{})
	settled.Moved = scrolled.Moved
	return settled, err
}

func (p *Page) scrollers(ctx context.Context, within *locator.Locator, sideways bool, most int) (boxes []*Element, err error) {
	err = p.Retry(ctx, func() error {
		around := &Element{Frame: p.scope}
		if within != nil {
			if around, err = p.One(ctx, *within); err != nil {
				return err
			}
		}
		controls, err := scrollersOp.Call(ctx, around, scrollersArgs{sideways, most})
		for _, control := range controls {
			boxes = append(boxes, &Element{Control: control, Frame: around.Frame, Visible: true})
		}
		return err
	})
	return boxes, err
}

func (e *Element) scroll(ctx context.Context, sideways bool, move scrollMove) (Scrolled, error) {
	move.Sideways = sideways
	scrolled, err := scrollOp.Call(ctx, e, move)
	scrolled.Box = e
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
		return nil, err
	}
	p.Redraw()
	return p.With(ctx, target, func(element *Element) error { return revealOp.Do(ctx, element, nil) })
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
		start, err := box.scroll(ctx, false, scrollMove{})
		if err != nil {
			return err
		}
		if found, err := p.searchList(ctx, target, start); found || err != nil {
			return err
		}
		if _, err := box.scroll(ctx, false, scrollTo(start.Position)); err != nil {
			return err
		}
	}
	return nil
}

// searchList goes from where a box stands to its end, and then from its top to where it stood.
func (p *Page) searchList(ctx context.Context, target locator.Locator, start Scrolled) (bool, error) {
	const plainAfter = 3 // screenfuls without a change, after which the box is taken for an ordinary one
	unchanged, wrapped := 0, false
	for move := (scrollMove{Screens: 1}); time.Now().Before(p.Deadline); {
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
		switch move = (scrollMove{Screens: 1}); {
		case wrapped && (at.Before >= start.Before || at.After == 0):
			return false, nil
		case at.Moved == 0 && !wrapped:
			move, wrapped = scrollTo(-farthest), true
		case unchanged >= plainAfter:
			move = scrollTo(farthest)
		}
	}
	return false, fault.New("not_found", "%s had not come into view when the time ran out", target).
		WithHint("repeat the command to go on from here, or filter the list")
}
