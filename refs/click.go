package refs

import (
	"context"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

const clickByScriptOp script.ElementOp[script.None, script.None] = "gesture.clickByScript"

// Click says how to click.
type Click struct {
	Button    string
	Modifiers tab.Modifiers
	Offset    *tab.Point
	Count     int // 2 for a double click
	// Last says that it is the action's last input, so that the call that confirms it can also end the action.
	Last bool
}

func (c Click) aim() aimArgs { return aimArgs{Aim: Aim{Offset: c.Offset}, Guard: guardClick} }

// Click clicks a target with trusted input, and confirms in the page that the press reached it.
func (p *Page) Click(ctx context.Context, target locator.Locator, how Click) (element *Element, err error) {
	if p.taps(how) {
		return p.tap(ctx, target, how)
	}
	err = p.Retry(ctx, func() (err error) {
		var spot Spot
		if element, spot, err = p.reach(ctx, target, how.aim()); err != nil {
			return err
		}
		return element.clickAt(ctx, spot, how)
	})
	return element, err
}

// Click makes one attempt. Use it within Retry.
func (e *Element) Click(ctx context.Context, how Click) error {
	spot, err := e.reach(ctx, how.aim())
	if err != nil {
		return err
	}
	return e.clickAt(ctx, spot, how)
}

// clickAt clicks once as far as the page can tell. If the press moves the element from under the pointer, as a message
// that appears on blur does, the guard holds back the release, and then the press of the click that makes up for it.
func (e *Element) clickAt(ctx context.Context, spot Spot, how Click) error {
	err := e.sendClick(ctx, spot, how)
	if failure := asOpError(err); failure == nil || !failure.ReleaseHeld {
		return err
	}
	moved, page := &Element{Control: e.Control, Frame: e.Frame}, e.Frame.page
	return page.Retry(ctx, func() error {
		spot, err := moved.reach(ctx, how.aim())
		if err != nil {
			return err
		}
		return moved.sendClick(ctx, spot, how)
	})
}

func (e *Element) sendClick(ctx context.Context, spot Spot, how Click) error {
	page, mouse := e.Frame.page, tab.Mouse{Session: e.Frame.Session, Button: how.Button, Modifiers: how.Modifiers}
	inputs := page.inputs()
	var events []*cdp.Pending
	if !spot.amongFrames {
		events = append(events, mouse.Move(spot.Input, false), mouse.Press(spot.Input, 1))
	} else if err := e.press(ctx, mouse, spot.Input); err != nil {
		return err
	}
	events = append(events, mouse.Release(spot.Input, 1))
	for count := 2; count <= how.Count; count++ {
		events = append(events, mouse.Press(spot.Input, count), mouse.Release(spot.Input, count))
	}
	if err := e.Frame.Sent(ctx, events...); err != nil {
		return err
	}
	if how.Last {
		return page.discountIntercepted(page.finishInput(ctx, e.Frame), inputs)
	}
	return page.discountIntercepted(e.Frame.confirm(ctx), inputs)
}

// press puts the button down on the element, and confirms that. If the press went astray, it lets go without a click.
func (e *Element) press(ctx context.Context, mouse tab.Mouse, at tab.Point) error {
	inputs := e.Frame.page.inputs()
	err := e.Frame.Sent(ctx, mouse.Move(at, false), mouse.Press(at, 1))
	if err == nil {
		err = e.Frame.confirm(ctx)
	}
	if err != nil {
		letGo(ctx, mouse.Abandon(at))
	}
	return e.Frame.page.discountIntercepted(err, inputs)
}

// discountIntercepted takes the count of inputs back if the guard kept all of them from the page.
func (p *Page) discountIntercepted(err error, before int) error {
	if failure := asOpError(err); failure != nil && failure.Intercepted {
		p.interceptedInputs += p.inputs() - before
	}
	return err
}

// letGo waits briefly for the end of a press, since even an interrupted command must not leave the button down.
func letGo(ctx context.Context, release *cdp.Pending) {
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 100*time.Millisecond)
	defer cancel()
	_ = cdp.WaitAll(grace, release)
}

// ClickByScript dispatches a click on a target wherever it lies, which the page can tell from a person's.
func (p *Page) ClickByScript(ctx context.Context, target locator.Locator) (*Element, error) {
	return p.With(ctx, target, func(element *Element) error {
		if _, err := clickByScriptOp.Input(ctx, element, nil); !Replaced(err) {
			return err
		}
		return nil
	})
}
