package picture

import (
	"context"
	"image/color"
	"math"

	"tabwire/refs"
	"tabwire/refs/locator"
)

// maskColour is one that no page is likely to have, since a comparison skips it.
var maskColour = color.RGBA{R: 0xfe, G: 0x01, B: 0xfd, A: 0xff}

// findMasks returns where each visible match of the masks lies from the tab's viewport, and the masks with none.
func (s *shoot) findMasks(ctx context.Context) (boxes []refs.Box, idle []locator.Locator, err error) {
	for _, target := range s.Masks {
		matches, err := s.page.Find(ctx, target)
		if err != nil {
			return nil, nil, err
		}
		elements, err := s.page.Describe(ctx, refs.OnlyVisible(matches))
		if err != nil {
			return nil, nil, err
		}
		if len(elements) == 0 {
			idle = append(idle, target)
		}
		for _, element := range elements {
			box, err := unclipped(ctx, element.Frame, subject{Ref: int(element.Ref)})
			if err != nil {
				return nil, nil, err
			}
			window, err := windowOf(ctx, element.Frame)
			if err != nil {
				return nil, nil, err
			}
			boxes = append(boxes, intersect(box, window))
		}
	}
	return boxes, idle, nil
}

// masksIn gives the whole pixels of an area's picture that the masks touch.
func masksIn(area refs.Box, scale float64, masks []refs.Box) []refs.Box {
	covered := []refs.Box{}
	for _, mask := range masks {
		if box := inPicture(intersect(mask, area), area, scale); box.Width*box.Height > 0 {
			x, y := math.Floor(box.X), math.Floor(box.Y)
			covered = append(covered, refs.Box{X: x, Y: y, Width: math.Ceil(box.X+box.Width) - x, Height: math.Ceil(box.Y+box.Height) - y})
		}
	}
	return covered
}

func inPicture(box, area refs.Box, scale float64) refs.Box {
	return refs.Box{X: (box.X - area.X) * scale, Y: (box.Y - area.Y) * scale, Width: box.Width * scale, Height: box.Height * scale}
}
