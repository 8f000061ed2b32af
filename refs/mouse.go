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
	from, now, err := p.pointerFor(ctx, step)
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
	if p.scope = scope; err == nil && now.Held == "" {
		err = element.Frame.awaitRouting(ctx, tab.Mouse{Session: p.Tab.Session}, now.Point, *element.At)
	}
	// While a button is down, events go to the frame that got the press, wherever the pointer is.
	if err == nil && (now.Held == "" || len(p.frames) == 0) {
		err = guardMouseOp.Do(ctx, element.Frame, nil)
	}
	if err != nil {
		return now.Point, nil, err
	}
	native, err := p.sendMouse(ctx, step, from, &now)
	if err != nil {
		return now.Point, nil, err
	}
	p.Redraw()
	// In a drag of the browser's own kind, the page gets no mouse events.
	if !native {
		if err := element.Frame.confirm(ctx); err != nil {
			return now.Point, nil, err
		}
	}
	return now.Point, element, p.restPointer(ctx, now)
}

func (p *Page) restingPointer(ctx context.Context) (at *pointer, err error) {
	err = p.remember(ctx, func(state *tabState) error {
		at = state.Pointer
		return nil
	})
	return at, err
}

func (p *Page) pointerFor(ctx context.Context, step MouseStep) (from tab.Point, now pointer, err error) {
	resting, err := p.restingPointer(ctx)
	placed := step.At != nil || resting != nil
	if resting != nil {
		from, now = resting.Point, *resting
	}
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
	return from, now, err
}

// sendMouse reports whether the step was part of a drag of the browser's own kind.
func (p *Page) sendMouse(ctx context.Context, step MouseStep, from tab.Point, now *pointer) (native bool, err error) {
	mouse := tab.Mouse{Session: p.Tab.Session, Button: now.Held}
	if now.Held != "" && (step.Kind == "move" || step.Kind == "up") {
		dragger := p.Tab.NewDragger(mouse)
		defer dragger.Hold()
		if step.At != nil {
			err = carryTo(ctx, dragger, from, now.Point)
		}
		if err == nil && step.Kind == "up" {
			now.Held, err = "", p.main.Sent(ctx, dragger.Drop(now.Point))
		}
		return dragger.Native(), err
	}
	var events []*cdp.Pending
	if step.At != nil {
		events = append(events, mouse.Move(now.Point, now.Held != ""))
	}
	switch step.Kind {
	case "down":
		mouse.Button, now.Held = step.Button, step.Button
		events = append(events, mouse.Press(now.Point, 1))
	case "wheel":
		events = append(events, mouse.Wheel(now.Point, step.Wheel))
	}
	return false, p.main.Sent(ctx, events...)
}

// carryTo is one move with the button held. If that starts a drag of the browser's own kind, what lies there hears of it.
func carryTo(ctx context.Context, dragger *tab.Dragger, from, to tab.Point) error {
	err := dragger.Glide(ctx, from, to, 1)
	// The browser may tell of a drag only after it has acknowledged the move that began it, so another one must follow.
	if err == nil && !dragger.Native() {
		err = dragger.Glide(ctx, to, to, 1)
	}
	if err != nil || !dragger.Native() {
		return err
	}
	return dragger.Glide(ctx, to, to, 2)
}

func (p *Page) restPointer(ctx context.Context, at pointer) error {
	return p.remember(ctx, func(state *tabState) error {
		state.Pointer = &at
		return nil
	})
}
