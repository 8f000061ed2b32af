// Package diff finds where two pictures differ to the eye.
package diff

import (
	"image"
	"image/color"
)

const (
	// Colours whose channels are no further apart than this look the same.
	unnoticed = 8
	// The smoothing of an edge moves a pixel at most this far between two drawings of the same thing.
	smoothing = 48
	// Pixels in cells of this size that touch belong to one region.
	cell = 8
)

// Diff is what differs between a base and a later picture. All that only one of them covers does.
type Diff struct {
	Pixels   int // that differ
	Compared int // all but the masked
	// Regions hold the pixels that differ, from the top.
	Regions []image.Rectangle

	now     *image.RGBA
	bounds  image.Rectangle
	differs []bool
}

// Of compares two pictures that start at 0,0. Where skipColour is set, a pixel of that colour in either is left out.
func Of(base, now *image.RGBA, skipColour *color.RGBA) *Diff {
	bounds, shared := base.Rect.Union(now.Rect), base.Rect.Intersect(now.Rect)
	d := &Diff{now: now, bounds: bounds, differs: make([]bool, bounds.Dx()*bounds.Dy())}
	cells := map[image.Point]image.Rectangle{}
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			at, was, is := image.Pt(x, y), base.RGBAAt(x, y), now.RGBAAt(x, y)
			if skipColour != nil && (was == *skipColour || is == *skipColour) {
				continue
			}
			d.Compared++
			if at.In(shared) && (was == is || looksSame(base, now, at)) {
				continue
			}
			d.Pixels++
			d.differs[y*bounds.Dx()+x] = true
			cells[at.Div(cell)] = cells[at.Div(cell)].Union(image.Rect(x, y, x+1, y+1))
		}
	}
	d.Regions = regions(cells, bounds)
	return d
}

func looksSame(base, now *image.RGBA, at image.Point) bool {
	was, is := base.RGBAAt(at.X, at.Y), now.RGBAAt(at.X, at.Y)
	distance := max(apart(was.R, is.R), apart(was.G, is.G), apart(was.B, is.B))
	return distance <= unnoticed || (distance <= smoothing && isBlend(was, now, at) && isBlend(is, base, at))
}

func apart(one, other uint8) uint8 { return max(one, other) - min(one, other) }

// isBlend reports whether a colour lies strictly between those around a point, as on the smoothed edge of a shape.
func isBlend(colour color.RGBA, in *image.RGBA, at image.Point) bool {
	brightness := func(c color.RGBA) int { return int(c.R) + int(c.G) + int(c.B) }
	var darker, lighter bool
	around := image.Rect(at.X-1, at.Y-1, at.X+2, at.Y+2).Intersect(in.Rect)
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			step := brightness(in.RGBAAt(x, y)) - brightness(colour)
			darker, lighter = darker || step < 0, lighter || step > 0
		}
	}
	return darker && lighter
}

// regions joins the cells that touch, and uses them up.
func regions(cells map[image.Point]image.Rectangle, bounds image.Rectangle) (found []image.Rectangle) {
	for y := 0; y*cell < bounds.Dy() && len(cells) > 0; y++ {
		for x := 0; x*cell < bounds.Dx(); x++ {
			var region image.Rectangle
			for open := []image.Point{{x, y}}; len(open) > 0; {
				at := open[len(open)-1]
				open = open[:len(open)-1]
				box, differs := cells[at]
				if !differs {
					continue
				}
				delete(cells, at)
				region = region.Union(box)
				for i := range 9 {
					open = append(open, at.Add(image.Pt(i%3-1, i/3-1)))
				}
			}
			if !region.Empty() {
				found = append(found, region)
			}
		}
	}
	return found
}

// Pictures shows the differences in red on a pale copy of the later picture. It cuts that into squares of a side, and
// returns the first few that have any.
func (d *Diff) Pictures(side, most int) (pictures []image.Image) {
	for top := 0; top < d.bounds.Dy(); top += side {
		for left := 0; left < d.bounds.Dx() && len(pictures) < most; left += side {
			if picture, differs := d.draw(image.Rect(left, top, left+side, top+side).Intersect(d.bounds)); differs {
				pictures = append(pictures, picture)
			}
		}
	}
	return pictures
}

func (d *Diff) draw(area image.Rectangle) (picture *image.RGBA, differs bool) {
	picture = image.NewRGBA(area)
	pale := func(channel uint8) uint8 { return 255 - (255-channel)/3 }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			is := d.now.RGBAAt(x, y)
			colour := color.RGBA{pale(is.R), pale(is.G), pale(is.B), 255}
			if d.differs[y*d.bounds.Dx()+x] {
				colour, differs = color.RGBA{R: 255, A: 255}, true
			}
			picture.SetRGBA(x, y, colour)
		}
	}
	return picture, differs
}
