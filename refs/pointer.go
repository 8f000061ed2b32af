package refs

import (
	"context"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

const (
	aimOp             script.ElementOp[aimArgs, aimed]   = "core.aim"
	aimThroughFrameOp script.Op[pointInFrame, tab.Point] = "frames.aimThroughFrame"
	// confirmOp fails unless the input that a guard was armed for has arrived.
	confirmOp script.Op[script.None, script.None] = "core.confirm"
)

// Spot is where the pointer reaches an element.
type Spot struct {
	Local tab.Point // in the element's own frame
	Input tab.Point // in the coordinates of the element's session, which is where its mouse events go
	Page  tab.Point // in the tab's viewport

	// amongFrames says that a press could land in another document, where no guard would stop it.
	amongFrames bool
}

// Aim says how to reach an element.
type Aim struct {
	Offset         *tab.Point `json:"offset,omitempty"` // from its top left corner; nil for wherever it is free
	EvenIfDisabled bool       `json:"evenIfDisabled,omitempty"`
	// Middle takes the middle even where a control inside lies there, as a drop does.
	Middle bool `json:"middle,omitempty"`
}

// The inputs that a guard can be armed for.
const (
	guardClick = "click"
	guardDrag  = "drag"
	guardHover = "hover"
)

type aimArgs struct {
	Aim
	At    *tab.Point `json:"at,omitempty"` // a point in the viewport, which rules out scrolling
	Guard string     `json:"guard,omitempty"`
}

type aimed struct {
	tab.Point
	Scrolled  bool `json:"scrolled"`
	HasFrames bool `json:"hasFrames"`
}

type pointInFrame struct {
	Frame string    `json:"frame"`
	Point tab.Point `json:"point"`
}

// Reach scrolls an element into view and checks that it is visible, enabled, still and uncovered, in its own frame
// and in each one around it. Use it within Retry.
func (e *Element) Reach(ctx context.Context, aim Aim) (Spot, error) {
	return e.reach(ctx, aimArgs{Aim: aim})
}

func (e *Element) reach(ctx context.Context, args aimArgs) (Spot, error) {
	args.At = e.At
	local, err := aimOp.Call(ctx, e, args)
	if err != nil {
		return Spot{}, err
	}
	return e.spotOf(ctx, local, args)
}

// reach finds a target and reaches it, in one call where the page has no frames.
func (p *Page) reach(ctx context.Context, target locator.Locator, args aimArgs) (*Element, Spot, error) {
	if target.Point != nil {
		element, err := p.One(ctx, target)
		if err != nil {
			return nil, Spot{}, err
		}
		spot, err := element.reach(ctx, args)
		return element, spot, err
	}
	found := p.Target(target)
	local, err := aimOp.Call(ctx, found, args)
	if err != nil {
		return found.Element, Spot{}, err
	}
	spot, err := found.spotOf(ctx, local, args)
	return found.Element, spot, err
}

// spotOf carries a point out through the frames around the element.
func (e *Element) spotOf(ctx context.Context, local aimed, args aimArgs) (spot Spot, err error) {
	// Code that loads as its element comes into view must be there before the element is used.
	if page := e.Frame.page; local.Scrolled && page.action != nil {
		if err = page.Settle(ctx); err == nil {
			local, err = aimOp.Call(ctx, e, args)
		}
		if err != nil {
			return spot, err
		}
	}
	spot = Spot{Local: local.Point, Input: local.Point, Page: local.Point, amongFrames: local.HasFrames || e.Frame.Parent != nil}
	for frame := e.Frame; frame.Parent != nil; frame = frame.Parent {
		if spot.Page, err = aimThroughFrameOp.Call(ctx, frame.Parent, pointInFrame{frame.ID, spot.Page}); err != nil {
			return spot, aboutElement(e, err)
		}
		if frame.Parent.Session == e.Frame.Session {
			spot.Input = spot.Page
		}
	}
	if spot.amongFrames && (args.Guard == guardClick || args.Guard == guardDrag) {
		err = e.Frame.awaitRouting(ctx, tab.Mouse{Session: e.Frame.Session}, spot.Input, spot.Local)
	}
	return spot, err
}

// Hover rests the pointer on a target. It stays there after the command ends.
func (p *Page) Hover(ctx context.Context, target locator.Locator, offset *tab.Point) (element *Element, err error) {
	resting, err := p.restingPointer(ctx)
	if err != nil {
		return nil, err
	}
	err = p.Retry(ctx, func() (err error) {
		var spot Spot
		if element, spot, err = p.reach(ctx, target, aimArgs{Aim: Aim{Offset: offset, EvenIfDisabled: true}, Guard: guardHover}); err != nil {
			return err
		}
		// With a button down, the pointer carries something there, which may well lie under it.
		if resting != nil && resting.Held != "" {
			now := pointer{spot.Page, resting.Held}
			if _, err := p.sendMouse(ctx, MouseStep{Kind: "move", At: &now.Point}, resting.Point, &now); err != nil {
				return err
			}
			return p.restPointer(ctx, now)
		}
		if err := element.Frame.Sent(ctx, tab.Mouse{Session: element.Frame.Session}.Move(spot.Input, false)); err != nil {
			return err
		}
		if err := element.Frame.confirm(ctx); err != nil {
			return err
		}
		return p.restPointer(ctx, pointer{Point: spot.Page})
	})
	return element, err
}

// Sent waits until input has been handled. Input that closes its own frame or tab gets no acknowledgement,
// and needs none.
func (f *Frame) Sent(ctx context.Context, events ...*cdp.Pending) error {
	err := cdp.WaitAll(ctx, events...)
	if closed(err) || cdp.DocumentGone(err) {
		return nil
	}
	return err
}

// confirm asks the frame's guard whether the input arrived. Input that sends the page elsewhere, or closes it, has.
func (f *Frame) confirm(ctx context.Context) error {
	if f.page.action.watch.Navigating() {
		return nil
	}
	if err := confirmOp.Do(ctx, f, nil); !Replaced(err) && !closed(err) {
		return err
	}
	return nil
}
