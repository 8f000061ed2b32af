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
	scale      float64 // the one to use if it fits
	leastScale float64 // below it text cannot be read, so the area is cut instead
}

// modelBounds keep a picture within what model APIs accept: 8,000 pixels a side, and 5 MB once it is in base64.
// It has one pixel for each of CSS, so that a point in it can be clicked.
var modelBounds = bounds{side: 8000, pixels: 32e6, bytes: 3_700_000, scale: 1, leastScale: 0.5}

// browserBounds keep the screen's own density, up to a size that does not exhaust the browser's memory.
func browserBounds(density float64) bounds {
	return bounds{side: 65000, pixels: 200e6, bytes: math.MaxInt, scale: density, leastScale: min(density, 1)}
}

// fit returns the part of an area to show, and at which scale.
func (b bounds) fit(area refs.Box) (shown refs.Box, scale float64) {
	scale = min(b.scale, b.side/max(area.Width, area.Height), math.Sqrt(b.pixels/(area.Width*area.Height)))
	if scale >= b.leastScale {
		return area, scale
	}
	scale = b.leastScale
	area.Width = min(area.Width, b.side/scale)
	area.Height = min(area.Height, b.side/scale, math.Floor(b.pixels/(area.Width*scale*scale)))
	return area, scale
}
