package refs

import (
	"context"
	"math"

	"tabwire/cdp/tab"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

const (
	// Libraries start a drag only once the pointer has moved some pixels.
	liftDistance = 10
	glideSteps   = 8
)

const (
	gripOp         script.ElementOp[script.None, *tab.Point]   = "gesture.grip"
	clearOfEdgesOp script.ElementOp[script.None, script.None]  = "gesture.clearOfEdges"
	scrolledByOp   script.ElementOp[script.None, tab.Point]    = "gesture.scrolledBy"
	overshootOp    script.ElementOp[script.None, tab.Point]    = "gesture.overshoot"
	dropPointOp    script.ElementOp[script.None, tab.Point]    = "gesture.dropPoint"
	watchDragOp    script.ElementOp[script.None, script.None]  = "gesture.watchDrag"
	dragReactionOp script.ElementOp[script.None, dragReaction] = "gesture.dragReaction"
)

// dragReaction is what became of one end of a drag.
type dragReaction struct {
	Dropped   bool `json:"dropped"`
	Input     bool `json:"input"`     // a field of its document took a value
	Changed   bool `json:"changed"`   // anything in its document
	Listening bool `json:"listening"` // it has a listener through which it may have reacted unseen
	Reworded  bool `json:"reworded"`  // its document's text
	// Followed says that it, or a copy, went with the pointer, and Moved that it is not where it was.
	Followed bool `json:"followed"`
	Moved    bool `json:"moved"`
	// Misplaced says that it is elsewhere in the list of both ends.
	Misplaced bool `json:"misplaced"`
	// Text is what it said before. Was and Is stand for all that it holds.
	Text string `json:"text"`
	Was  string `json:"was"`
	Is   string `json:"is"`
}

// Drag says where to drag to: onto an element, or else by a distance.
type Drag struct {
	Onto *locator.Locator
	By   tab.Point
}

// drag is one that is ready to start. Its points are in the coordinates of the mouse's session.
type drag struct {
	source, destination *Element
	mouse               tab.Mouse
	from, to            tab.Point
	past                tab.Point // how much further than to it goes
	// far says that the destination comes into view only by scrolling, once the source is held.
	far bool
	// touch is where the finger comes down, if the drag is by touch.
	touch *Spot
}

// Drag drags a target with a held, trusted pointer, and fails if the page does not take it up.
func (p *Page) Drag(ctx context.Context, target locator.Locator, how Drag) (source, destination *Element, err error) {
	var plan drag
	var dragger *tab.Dragger
	source, err = p.With(ctx, target, func(element *Element) (err error) {
		if plan, err = p.planDrag(ctx, element, how); err != nil {
			return err
		}
		dragger = p.Tab.NewDragger(plan.mouse)
		if err = plan.grab(ctx, dragger); err != nil {
			dragger.Close()
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	defer dragger.Close()
	if err := p.carry(ctx, dragger, &plan); err != nil {
		letGo(ctx, dragger.Cancel(plan.from))
		return nil, nil, err
	}
	// Asking notes whether the source has gone with the pointer.
	_ = dragReactionOp.Do(ctx, source, nil)
	activity := p.Watch().Activity()
	if err = source.Frame.Sent(ctx, dragger.Drop(plan.to)); err == nil {
		err = p.Settle(ctx)
	}
	if err == nil {
		err = p.judgeDrag(ctx, plan, dragger.Native(), p.Watch().Activity() != activity)
	}
	return source, plan.destination, err
}

// grab presses the source. A finger that is to carry it somewhere rests first; one that goes a distance swipes at once.
func (plan drag) grab(ctx context.Context, dragger *tab.Dragger) error {
	if plan.touch == nil {
		return plan.source.press(ctx, plan.mouse, plan.from)
	}
	dragger.UseFinger()
	err := plan.source.touch(ctx, *plan.touch, 0)
	if err == nil && plan.destination != nil {
		_ = pause(ctx, longPress) // If time is up, the first move fails, and that lifts the finger.
	}
	return err
}

func (p *Page) planDrag(ctx context.Context, source *Element, how Drag) (plan drag, err error) {
	plan = drag{source: source, mouse: tab.Mouse{Session: source.Frame.Session}}
	var landing Spot
	var before Box
	if how.Onto != nil {
		if plan.destination, err = p.One(ctx, *how.Onto); err != nil {
			return plan, err
		}
		if err = clearOfEdgesOp.Do(ctx, plan.destination, nil); err != nil {
			return plan, err
		}
		if landing, err = plan.destination.Reach(ctx, Aim{EvenIfDisabled: true, Middle: true}); err != nil {
			return plan, err
		}
		if before, err = plan.destination.Box(ctx); err != nil {
			return plan, err
		}
	}
	grip, err := gripOp.Call(ctx, source, nil)
	if err != nil {
		return plan, err
	}
	byTouch, err := source.dragsByTouch(ctx)
	if err != nil {
		return plan, err
	}
	aim := aimArgs{Aim: Aim{Offset: grip}}
	if !byTouch {
		aim.Guard = guardDrag
	}
	start, err := source.reach(ctx, aim)
	if err != nil {
		return plan, err
	}
	if byTouch {
		plan.touch, plan.mouse.Session, start.Input, landing.Input = &start, p.Tab.Session, start.Page, landing.Page
	}
	plan.from, plan.to = start.Input, shifted(start.Input, how.By)
	if plan.destination != nil {
		if plan.to = landing.Input; plan.destination.Frame.Session != source.Frame.Session {
			plan.mouse.Session, plan.from, plan.to = p.Tab.Session, start.Page, landing.Page
		}
		after, err := plan.destination.Box(ctx)
		if plan.far = after != before; err != nil {
			return plan, err
		}
		if err := watchDragOp.Do(ctx, plan.destination, nil); err != nil {
			return plan, err
		}
	}
	if err = watchDragOp.Do(ctx, source, nil); err == nil && plan.destination != nil {
		plan.past, err = overshootOp.Call(ctx, source, nil)
	}
	return plan, err
}

// carry takes the held source to its destination, and lets the page react at both ends.
func (p *Page) carry(ctx context.Context, dragger *tab.Dragger, plan *drag) error {
	dx, dy := plan.to.X-plan.from.X, plan.to.Y-plan.from.Y
	lift := float64(liftDistance)
	if plan.touch != nil {
		lift = touchLiftDistance
	}
	share := lift / max(math.Hypot(dx, dy), lift)
	lifted := tab.Point{X: plan.from.X + dx*share, Y: plan.from.Y + dy*share}
	if plan.far {
		lifted = tab.Point{X: plan.from.X + lift, Y: plan.from.Y}
	}
	if err := dragger.Glide(ctx, plan.from, lifted, 2); err != nil {
		return err
	}
	if err := p.Settle(ctx); err != nil {
		return err
	}
	if plan.far {
		middle, err := dropPointOp.Call(ctx, plan.destination, nil)
		if err != nil {
			return err
		}
		outward, err := plan.destination.Frame.outTo(ctx, plan.mouse.Session, []tab.Point{middle})
		if err != nil {
			return err
		}
		plan.to = outward[0]
	} else if plan.destination != nil {
		scrolled, err := scrolledByOp.Call(ctx, plan.destination, nil)
		if err != nil {
			return err
		}
		plan.to = shifted(plan.to, scrolled)
	}
	plan.to = shifted(plan.to, plan.past)
	if err := dragger.Glide(ctx, lifted, plan.to, glideSteps); err != nil {
		return err
	}
	if err := p.Settle(ctx); err != nil {
		return err
	}
	// A list that was still making room has ignored the last move.
	return dragger.Glide(ctx, plan.to, plan.to, 1)
}

func shifted(point, by tab.Point) tab.Point { return tab.Point{X: point.X + by.X, Y: point.Y + by.Y} }

func (p *Page) judgeDrag(ctx context.Context, plan drag, native, requested bool) error {
	var onto dragReaction
	at, err := dragReactionOp.Call(ctx, plan.source, nil)
	if err == nil && plan.destination != nil {
		onto, err = dragReactionOp.Call(ctx, plan.destination, nil)
	}
	switch {
	case p.Watch().Documents() > 0:
		return nil
	case err != nil:
		return err
	}
	effects := p.Watch().Effects()
	return dragEnd{at, onto, native, requested, len(effects.FailedRequests) > 0}.judge(plan.source, plan.destination)
}
