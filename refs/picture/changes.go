package picture

import (
	"context"
	"image"
	"slices"

	"tabwire/cdp/tab"
	"tabwire/refs"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	drawnAtOp script.Op[drawnAtArgs, drawnAt] = "picture.drawnAt"

	mostRegions = 60
	mostNamed   = 8
)

type drawnAtArgs struct {
	Areas []refs.Box `json:"areas"`
}

// drawnAt has, for each area, the element of a document that fits it best.
type drawnAt struct {
	Fits   []fit    `json:"fits"`
	Frames []string `json:"frames"`
}

type fit struct {
	Control *view.Control `json:"control,omitempty"`
	Score   float64       `json:"score"` // 1 for the very same box
}

// Changed is an element where the picture differs. It has no ref where only the base has anything.
type Changed struct {
	view.Control
	// Box holds what differs, in the picture's pixels.
	Box refs.Box `json:"box"`
}

// nameChanges finds the elements that the regions of a comparison show.
func (s *shoot) nameChanges(ctx context.Context, found *Comparison) error {
	regions, taken := found.Regions[:min(len(found.Regions), mostRegions)], found.Picture
	best := make([]fit, len(regions))
	err := s.page.Main().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		areas, err := inFrame(ctx, frame, regions, taken)
		if err != nil {
			return nil, err
		}
		drawn, err := drawnAtOp.Call(ctx, frame, drawnAtArgs{areas})
		for i, each := range drawn.Fits {
			if each.Score > best[i].Score {
				best[i] = each
			}
		}
		return drawn.Frames, err
	})
	found.Elements, found.MoreAreas = []Changed{}, len(found.Regions)-len(regions)
	for i, region := range regions {
		changed := Changed{Box: boxOf(region)}
		if best[i].Control != nil && region.Overlaps(image.Rectangle{Max: found.Is}) {
			changed.Control = *best[i].Control
		}
		switch at := slices.IndexFunc(found.Elements, func(each Changed) bool { return each.Ref == changed.Ref }); {
		case at >= 0:
			found.Elements[at].Box = union(found.Elements[at].Box, changed.Box)
		case len(found.Elements) < mostNamed:
			found.Elements = append(found.Elements, changed)
		default:
			found.MoreAreas++
		}
	}
	return err
}

// inFrame maps regions of a picture to a frame's viewport, as far as the frame shows there.
func inFrame(ctx context.Context, frame *refs.Frame, regions []image.Rectangle, taken *Picture) ([]refs.Box, error) {
	unit, err := frame.ToPage(ctx, []tab.Point{{}, {X: 1, Y: 1}})
	if err != nil {
		return nil, err
	}
	window, err := windowOf(ctx, frame)
	origin, areas := between(unit[0], unit[1]), []refs.Box{}
	for _, region := range regions {
		box := inPicture(boxOf(region), refs.Box{}, 1/taken.Scale)
		box.X, box.Y = box.X+taken.area.X, box.Y+taken.area.Y
		if shown := intersect(box, window); origin.Width == 0 || shown.Width*shown.Height < box.Width*box.Height/2 {
			areas = append(areas, refs.Box{})
		} else {
			areas = append(areas, inPicture(shown, origin, 1/origin.Width))
		}
	}
	return areas, err
}

func boxOf(region image.Rectangle) refs.Box {
	return refs.Box{X: float64(region.Min.X), Y: float64(region.Min.Y), Width: float64(region.Dx()), Height: float64(region.Dy())}
}

func union(one, other refs.Box) refs.Box {
	return between(tab.Point{X: min(one.X, other.X), Y: min(one.Y, other.Y)},
		tab.Point{X: max(one.X+one.Width, other.X+other.Width), Y: max(one.Y+one.Height, other.Y+other.Height)})
}
