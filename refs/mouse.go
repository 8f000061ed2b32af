package refs

import (
	"context"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

const (
	guardMouseOp     script.Op[script.None, script.None] = "gesture.guardMouse"
	viewportMiddleOp script.Op[script.None, tab.Point]   = "gesture.viewportMiddle"
)

// pointer is where the mouse rests between commands, in the tab's viewport.
type pointer struct {
	tab.Point
	Held string `json:"held,omitempty"` // the button that is down
}

// MouseStep is one raw mouse event.
type MouseStep struct {
	Kind   string     // move, down, up or wheel
	At     *tab.Point // in the chosen frame; nil for where the mouse rests
	Button string
	Wheel  tab.Point
}

// Mouse sends one raw mouse event and confirms that the page got it. It returns where, and the element there.
func (p *Page) Mouse(ctx context.Context, step MouseStep) (tab.Point, *Element, error) {
	now, err := p.pointerFor(ctx, step)
	if err != nil {
		return now.Point, nil, err
	}
	scope := p.scope
	p.scope = p.main
	var element *Element
	err = p.Retry(ctx, func() (err error) {
		// Waiting does not bring a point into the viewport.
		element, err = p.One(ctx, locator.Locator{Source: now.String(), Point: (*locator.Point)(&now.Point)})
		return final(err)
	})
	// While a button is down, events go to the frame that got the press, wherever the pointer is.
	if p.scope = scope; err == nil && (now.Held == "" || len(p.frames) == 0) {
		err = guardMouseOp.Do(ctx, element.Frame, nil)
	}
	if err != nil {
		return now.Point, nil, err
	}
	if err := element.Frame.Sent(ctx, p.sendMouse(step, &now)...); err != nil {
		return now.Point, nil, err
	}
	p.Redraw()
	if err := element.Frame.confirm(ctx); err != nil {
		return now.Point, nil, err
	}
	return now.Point, element, p.restPointer(ctx, now)
}

func (p *Page) pointerFor(ctx context.Context, step MouseStep) (now pointer, err error) {
	placed := step.At != nil
	err = p.remember(ctx, func(state *tabState) error {
		if state.Pointer != nil {
			now, placed = *state.Pointer, true
		}
		return nil
	})
	switch {
	case err != nil:
	case !placed && step.Kind == "wheel":
		now.Point, err = viewportMiddleOp.Query(ctx, p.main, nil)
	case !placed:
		err = fault.New("no_pointer", "the mouse has no position yet").WithHint("tabwire mouse %s X,Y", step.Kind)
	case step.Kind == "up" && now.Held == "":
		err = fault.New("no_pointer", "no mouse button is down").WithHint("tabwire mouse down")
	case step.At != nil:
		var points []tab.Point
		if points, err = p.scope.ToPage(ctx, []tab.Point{*step.At}); err == nil {
			now.Point = points[0]
		}
	}
	return now, err
}

func (p *Page) sendMouse(step MouseStep, now *pointer) []*cdp.Pending {
	mouse := tab.Mouse{Session: p.Tab.Session, Button: now.Held}
	var events []*cdp.Pending
	if step.At != nil {
		events = append(events, mouse.Move(now.Point, now.Held != ""))
	}
	switch step.Kind {
	case "down":
		mouse.Button, now.Held = step.Button, step.Button
		events = append(events, mouse.Press(now.Point, 1))
	case "up":
		now.Held = ""
		events = append(events, mouse.Release(now.Point, 1))
	case "wheel":
		events = append(events, mouse.Wheel(now.Point, step.Wheel))
	}
	return events
}

func (p *Page) restPointer(ctx context.Context, at pointer) error {
	return p.remember(ctx, func(state *tabState) error {
		state.Pointer = &at
		return nil
	})
}
