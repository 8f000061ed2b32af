package refs

import (
	"context"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

const (
	guardTouchOp    script.ElementOp[touchArgs, script.None] = "touch.guard"
	awaitTouchEndOp script.Op[script.None, script.None]      = "touch.awaitEnd"
	dragsNativeOp   script.ElementOp[script.None, bool]      = "touch.dragsNatively"
)

const (
	// Sortable lists take a touch for a drag, and not for scrolling, once it has rested this long.
	longPress = 350 * time.Millisecond
	// The browser reports no move of a finger that is within 15 pixels of where it came down.
	touchLiftDistance = 20
)

type touchArgs struct {
	Point tab.Point `json:"point"`
	Taps  int       `json:"taps"` // 0 for a drag
}

// taps says whether a click is made by touch. A finger has no other button, and holds no key.
func (p *Page) taps(how Click) bool {
	return p.Tab.HasTouch && (how.Button == "" || how.Button == "left") && how.Modifiers == 0
}

// tap is Click by touch. A tap that moves its element from under the finger is made up for by one more.
func (p *Page) tap(ctx context.Context, target locator.Locator, how Click) (element *Element, err error) {
	aim := aimArgs{Aim: Aim{Offset: how.Offset}}
	err = p.Retry(ctx, func() (err error) {
		var spot Spot
		if element, spot, err = p.reach(ctx, target, aim); err != nil {
			return err
		}
		return element.tapAt(ctx, spot, max(how.Count, 1))
	})
	if failure := asOpError(err); failure == nil || !failure.ReleaseHeld {
		return element, err
	}
	moved := &Element{Control: element.Control, Frame: element.Frame}
	return element, p.Retry(ctx, func() error {
		spot, err := moved.reach(ctx, aim)
		if err != nil {
			return err
		}
		return moved.tapAt(ctx, spot, max(how.Count, 1))
	})
}

func (e *Element) tapAt(ctx context.Context, spot Spot, taps int) error {
	finger := tab.Finger{Session: e.Frame.page.Tab.Session}
	if err := e.touch(ctx, spot, taps); err != nil {
		return err
	}
	events := []*cdp.Pending{finger.Release(spot.Page, 1)}
	for range taps - 1 {
		events = append(events, finger.Press(spot.Page), finger.Release(spot.Page, 1))
	}
	if err := e.Frame.Sent(ctx, events...); err != nil {
		return err
	}
	return e.Frame.confirm(ctx)
}

// touch puts a finger down on the element, and confirms that. A touch that went astray is ended without a tap.
func (e *Element) touch(ctx context.Context, spot Spot, taps int) error {
	page := e.Frame.page
	// The check takes a mouse, which a phone lacks, so it is made only where the tab can be hidden.
	if spot.amongFrames && !page.Tab.Headless {
		if err := e.Frame.awaitRouting(ctx, tab.Mouse{Session: page.Tab.Session}, spot.Page, spot.Local); err != nil {
			return err
		}
	}
	if err := guardTouchOp.Do(ctx, e, touchArgs{spot.Local, taps}); err != nil {
		return err
	}
	finger, inputs := tab.Finger{Session: page.Tab.Session}, page.inputs()
	err := e.Frame.Sent(ctx, finger.Press(spot.Page))
	if err == nil {
		err = e.Frame.confirm(ctx)
	}
	if err != nil {
		letGo(ctx, finger.Abandon())
		_ = awaitTouchEndOp.Do(ctx, e.Frame, nil) // The first failure is the one to tell.
	}
	return page.discountIntercepted(err, inputs)
}

// dragsByTouch leaves the browser's own kind of drag to the mouse: a phone starts one on a long press, but a desktop
// browser does not.
func (e *Element) dragsByTouch(ctx context.Context) (bool, error) {
	if !e.Frame.page.Tab.HasTouch {
		return false, nil
	}
	native, err := dragsNativeOp.Call(ctx, e, nil)
	return !native, err
}
