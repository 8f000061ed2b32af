package tab

import (
	"context"
	"encoding/base64"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

// Clip is a part of the document, in device-independent pixels, and the scale at which to draw it.
type Clip struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Scale  float64 `json:"scale"`
}

// Shot says what to capture.
type Shot struct {
	Format  string `json:"format"` // png, jpeg or webp
	Quality int    `json:"quality,omitempty"`
	Clip    *Clip  `json:"clip,omitempty"` // nil for the viewport as it is
	// Beyond lets the clip reach outside the viewport, at the price of a resize event in the page.
	Beyond bool `json:"captureBeyondViewport"`
	Quick  bool `json:"optimizeForSpeed"`
}

// KeepDrawing makes the tab draw frames until stop is called, even behind another. Without that, a capture of a
// hidden tab hangs about every second time.
func (t *Tab) KeepDrawing() (stop func()) {
	const never = 1 << 30 // the screencast's own frames are of no use
	t.Send("Page.startScreencast", cdp.Params{"format": "jpeg", "quality": 0, "maxWidth": 16, "maxHeight": 16, "everyNthFrame": never})
	return func() { t.Send("Page.stopScreencast", nil) }
}

// Capture returns an encoded picture of the tab.
func (t *Tab) Capture(ctx context.Context, shot Shot) ([]byte, error) {
	taken, err := t.Call(ctx, "Page.captureScreenshot", shot)
	if err != nil && !cdp.Refused(err, "Unable to capture", "too large") {
		return nil, err
	}
	encoded := taken.Get("data").Str
	if encoded == "" {
		return nil, fault.New("capture_failed", "the browser could not draw the picture, most likely for its size").
			WithHint("leave out --all, or use --format png")
	}
	return base64.StdEncoding.DecodeString(encoded)
}
