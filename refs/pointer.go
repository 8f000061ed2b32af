package refs

import (
	"context"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/refs/locator"
)

// Spot is where the pointer reaches an element.
type Spot struct {
	Local tab.Point // in the element's own frame
	Input tab.Point // in the coordinates of the element's session, which is where its mouse events go
	Page  tab.Point // in the tab's viewport
}

// Aim says how to reach an element.
type Aim struct {
	Offset         *tab.Point // from its top left corner; nil for wherever it is free
	EvenIfDisabled bool
	// Middle takes the middle even where a control inside lies there, as a drop does.
	Middle bool
	guard  bool
}

// Reach scrolls an element into view and checks that it is visible, enabled, still and uncovered, in its own frame
// and in each one around it. Use it within Retry.
func (e *Element) Reach(ctx context.Context, aim Aim) (spot Spot, err error) {
	args := Args{"offset": aim.Offset, "at": e.At, "evenIfDisabled": aim.EvenIfDisabled, "middle": aim.Middle, "guard": aim.guard}
	if err := e.Call(ctx, "aim", args, &spot.Local); err != nil {
		return spot, err
	}
	spot.Input, spot.Page = spot.Local, spot.Local
	for frame := e.Frame; frame.Parent != nil; frame = frame.Parent {
		if err := frame.Parent.Call(ctx, "aimThroughFrame", Args{"frame": frame.ID, "point": spot.Page}, &spot.Page); err != nil {
			return spot, aboutElement(e, err)
		}
		if frame.Parent.Session == e.Frame.Session {
			spot.Input = spot.Page
		}
	}
	return spot, nil
}

// Click says how to click.
type Click struct {
	Button    string
	Modifiers tab.Modifiers
	Offset    *tab.Point
	Count     int // 2 for a double click
}

// Click clicks a target with trusted input, and confirms in the page that the press reached it.
func (p *Page) Click(ctx context.Context, target locator.Locator, how Click) (*Element, error) {
	p.Foresee("aim", Args{"offset": how.Offset, "guard": true})
	return p.With(ctx, target, func(element *Element) error { return element.Click(ctx, how) })
}

// Click makes one attempt. It fails with NotYet only if the page has seen no click.
func (e *Element) Click(ctx context.Context, how Click) error {
	spot, err := e.Reach(ctx, Aim{Offset: how.Offset, guard: true})
	if err != nil {
		return err
	}
	mouse := tab.Mouse{Session: e.Frame.Session, Button: how.Button, Modifiers: how.Modifiers}
	moved, err := e.press(ctx, mouse, spot.Input, true)
	if err != nil {
		return err
	}
	if moved != nil {
		if points, err := e.Frame.outTo(ctx, mouse.Session, []tab.Point{*moved}); err == nil {
			spot.Input = points[0]
		}
	}
	events := []*cdp.Pending{mouse.Release(spot.Input, 1)}
	for count := 2; count <= how.Count; count++ {
		events = append(events, mouse.Press(spot.Input, count), mouse.Release(spot.Input, count))
	}
	return e.Frame.Sent(ctx, events...)
}

// press puts the button down on the element. If the press went astray, it lets go without making a click.
// With follow, it says where in its frame the element is if the press has moved it from under the pointer.
func (e *Element) press(ctx context.Context, mouse tab.Mouse, at tab.Point, follow bool) (moved *tab.Point, err error) {
	err = e.Frame.Sent(ctx, mouse.Move(at, false), mouse.Press(at, 1))
	if err == nil {
		// A press that sends the page elsewhere has plainly arrived.
		if err = e.Frame.Call(ctx, "pressLanded", Args{"follow": follow}, &moved); Replaced(err) {
			err = nil
		}
	}
	if err != nil {
		letGo(ctx, mouse.Abandon(at))
	}
	return moved, err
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
		if err := element.Call(ctx, "clickByScript", nil, nil); !Replaced(err) {
			return err
		}
		return nil
	})
}

// Hover rests the pointer on a target. It stays there after the command ends.
func (p *Page) Hover(ctx context.Context, target locator.Locator, offset *tab.Point) (*Element, error) {
	return p.With(ctx, target, func(element *Element) error {
		spot, err := element.Reach(ctx, Aim{Offset: offset, EvenIfDisabled: true})
		if err == nil {
			err = element.Call(ctx, "expectHover", nil, nil)
		}
		if err == nil {
			err = element.Frame.Sent(ctx, tab.Mouse{Session: element.Frame.Session}.Move(spot.Input, false))
		}
		if err == nil {
			err = element.Call(ctx, "hovered", Args{"point": spot.Local}, nil)
		}
		if err != nil {
			return err
		}
		return p.restPointer(ctx, pointer{Point: spot.Page})
	})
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
