package refs

import (
	"context"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/refs/script"
)

const (
	cornersOp    script.ElementOp[script.None, []tab.Point] = "query.corners"
	outOfFrameOp script.Op[pointsInFrame, []tab.Point]      = "frames.outOfFrame"
)

type pointsInFrame struct {
	Frame  string      `json:"frame"`
	Points []tab.Point `json:"points"`
}

// Box is a rectangle in the tab's viewport, in CSS pixels.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Box returns where an element lies in the tab's viewport, through any frames around it.
func (e *Element) Box(ctx context.Context) (Box, error) {
	corners, err := cornersOp.Call(ctx, e, nil)
	if err == nil {
		corners, err = e.Frame.ToPage(ctx, corners)
	}
	if err != nil {
		return Box{}, err
	}
	low, high := corners[0], corners[0]
	for _, corner := range corners {
		low = tab.Point{X: min(low.X, corner.X), Y: min(low.Y, corner.Y)}
		high = tab.Point{X: max(high.X, corner.X), Y: max(high.Y, corner.Y)}
	}
	return Box{low.X, low.Y, high.X - low.X, high.Y - low.Y}, nil
}

// outTo maps points from this frame's viewport to the coordinates that a session's mouse uses.
func (f *Frame) outTo(ctx context.Context, session *cdp.Session, points []tab.Point) (_ []tab.Point, err error) {
	for frame := f; frame.Parent != nil && (frame.Session != session || frame.Parent.Session == session); frame = frame.Parent {
		if points, err = outOfFrameOp.Query(ctx, frame.Parent, pointsInFrame{frame.ID, points}); err != nil {
			return nil, err
		}
	}
	return points, nil
}

// ToPage maps points from this frame's viewport to the tab's.
func (f *Frame) ToPage(ctx context.Context, points []tab.Point) ([]tab.Point, error) {
	return f.outTo(ctx, f.page.Tab.Session, points)
}
