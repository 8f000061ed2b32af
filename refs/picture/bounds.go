package picture

import (
	"math"

	"tabwire/refs"
)

// bounds are the limits on a picture's size.
type bounds struct {
	side       float64 // pixels
	pixels     float64
	bytes      int
	parts      int     // how many pictures of that size a long area may be cut into
	scale      float64 // the one to use if it fits
	leastScale float64 // below it text cannot be read, so the area is cut instead
}

// modelBounds keep a picture within what model APIs accept in a long conversation: 2,000 pixels a side, and 5 MB once it
// is in base64. It has one pixel for each of CSS, so that a point in it can be clicked.
var modelBounds = bounds{side: 2000, pixels: 4e6, bytes: 3_700_000, parts: 10, scale: 1, leastScale: 0.5}

// browserBounds keep the screen's own density, up to a size that does not exhaust the browser's memory.
func browserBounds(density float64) bounds {
	return bounds{side: 65000, pixels: 200e6, bytes: math.MaxInt, parts: 1, scale: density, leastScale: min(density, 1)}
}

// fit returns the part of an area to show, and at which scale.
func (b bounds) fit(area refs.Box) (shown refs.Box, scale float64) {
	if b.parts > 1 {
		scale = max(min(b.scale, b.side/area.Width), b.leastScale)
		area.Width, area.Height = min(area.Width, b.side/scale), min(area.Height, float64(b.parts)*math.Floor(b.side/scale))
		return area, scale
	}
	scale = min(b.scale, b.side/max(area.Width, area.Height), math.Sqrt(b.pixels/(area.Width*area.Height)))
	if scale >= b.leastScale {
		return area, scale
	}
	scale = b.leastScale
	area.Width = min(area.Width, b.side/scale)
	area.Height = min(area.Height, b.side/scale, math.Floor(b.pixels/(area.Width*scale*scale)))
	return area, scale
}

// split cuts an area that fits into its parts, from the top.
func (b bounds) split(area refs.Box, scale float64) (parts []refs.Box) {
	if b.parts == 1 {
		return []refs.Box{area}
	}
	for top, height := 0.0, math.Floor(b.side/scale); top < area.Height; top += height {
		// The browser cannot draw less than a pixel.
		if part := (refs.Box{X: area.X, Y: area.Y + top, Width: area.Width, Height: min(height, area.Height-top)}); top == 0 || part.Height*scale >= 1 {
			parts = append(parts, part)
		}
	}
	return parts
}
