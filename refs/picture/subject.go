package picture

import (
	"context"
	"math"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/script"
)

const (
	holdScrollOp    script.Op[subject, script.None]            = "picture.holdScroll"
	bringIntoViewOp script.ElementOp[script.None, script.None] = "picture.bringIntoView"
	unclippedOp     script.Op[subject, []tab.Point]            = "picture.unclipped"
)

// subject is an element, or the one that holds a frame.
type subject struct {
	Ref   int    `json:"ref,omitempty"`
	Frame string `json:"frame,omitempty"`
}

// subject is the area to show, in whole pixels from the viewport's corner.
func (s *shoot) subject(ctx context.Context) (refs.Box, error) {
	switch scope := s.page.Scope(); {
	case s.Target != nil:
		element, err := s.page.One(ctx, *s.Target)
		if err != nil {
			return refs.Box{}, err
		}
		return s.elementArea(ctx, element)
	case scope != s.page.Main():
		return s.within(ctx, scope, s.stage.document)
	case s.Full:
		if s.stage.ScrollsInside {
			s.cut = append(s.cut, "the page scrolls inside a box, of which it shows the part in view")
		}
		return whole(s.stage.document), nil
	}
	return s.stage.viewport(), nil
}

func (s *shoot) elementArea(ctx context.Context, element *refs.Element) (refs.Box, error) {
	s.touched = append(s.touched, element.Frame)
	for frame := element.Frame; frame.Parent != nil; frame = frame.Parent {
		s.touched = append(s.touched, frame.Parent)
		if err := holdScrollOp.Do(ctx, frame.Parent, subject{Frame: frame.ID}); err != nil {
			return refs.Box{}, err
		}
	}
	if err := bringIntoViewOp.Do(ctx, element, nil); err != nil {
		return refs.Box{}, err
	}
	if err := s.measure(ctx); err != nil {
		return refs.Box{}, err
	}
	full, err := element.Box(ctx)
	if err != nil {
		return refs.Box{}, err
	}
	area, err := unclipped(ctx, element.Frame, subject{Ref: int(element.Ref)})
	if err == nil {
		area, err = s.within(ctx, element.Frame, area)
	}
	if area.Width < full.Width-2 || area.Height < full.Height-2 {
		s.cut = append(s.cut, "a box or frame around the element hides the rest of it")
	}
	return area, err
}

// within is the part of an area that a frame lets show, if there is any.
func (s *shoot) within(ctx context.Context, frame *refs.Frame, area refs.Box) (refs.Box, error) {
	window, err := windowOf(ctx, frame)
	if area = whole(intersect(intersect(area, window), s.stage.document)); err == nil && area.Width*area.Height == 0 {
		err = refs.NotYet(fault.New("out_of_reach", "it lies where no scrolling brings it into view").WithHint("tabwire screenshot --full"))
	}
	return area, err
}

// windowOf is where a frame's content can show, from the tab's viewport.
func windowOf(ctx context.Context, frame *refs.Frame) (refs.Box, error) {
	const far = 1 << 30
	window := refs.Box{X: -far, Y: -far, Width: 2 * far, Height: 2 * far}
	for ; frame.Parent != nil; frame = frame.Parent {
		owner, err := unclipped(ctx, frame.Parent, subject{Frame: frame.ID})
		if err != nil {
			return window, err
		}
		window = intersect(window, owner)
	}
	return window, nil
}

func unclipped(ctx context.Context, frame *refs.Frame, what subject) (refs.Box, error) {
	corners, err := unclippedOp.Query(ctx, frame, what)
	if err == nil {
		corners, err = frame.ToPage(ctx, corners)
	}
	if err != nil {
		return refs.Box{}, err
	}
	return between(corners[0], corners[1]), nil
}

func between(one, other tab.Point) refs.Box {
	return refs.Box{X: min(one.X, other.X), Y: min(one.Y, other.Y), Width: math.Abs(one.X - other.X), Height: math.Abs(one.Y - other.Y)}
}

func intersect(one, other refs.Box) refs.Box {
	x, y := max(one.X, other.X), max(one.Y, other.Y)
	return refs.Box{
		X: x, Y: y,
		Width: max(min(one.X+one.Width, other.X+other.Width)-x, 0), Height: max(min(one.Y+one.Height, other.Y+other.Height)-y, 0),
	}
}

// whole moves a box's edges to the pixels on which the browser draws them.
func whole(box refs.Box) refs.Box {
	x, y := math.Round(box.X), math.Round(box.Y)
	return refs.Box{X: x, Y: y, Width: math.Round(box.X+box.Width) - x, Height: math.Round(box.Y+box.Height) - y}
}
