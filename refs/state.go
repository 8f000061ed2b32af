package refs

import (
	"context"

	"tabwire/cdp/tab"
)

// State is what can be asked about an element.
type State struct {
	Visible bool     `json:"visible"`
	Enabled bool     `json:"enabled"`
	Checked *bool    `json:"checked"` // nil for what cannot be checked
	Value   *string  `json:"value"`   // nil for what has none; never to be shown if Secret
	Labels  []string `json:"labels"`  // of a select's chosen options
	// InEditor is set for a code editor, whose Value is only the lines that it has drawn.
	InEditor bool   `json:"inEditor"`
	Secret   bool   `json:"secret"`
	Text     string `json:"text"` // its start
}

// Is reports whether the element is visible, enabled, disabled, checked or unchecked.
func (s State) Is(word string) bool {
	switch word {
	case "enabled", "disabled":
		return s.Enabled == (word == "enabled")
	case "checked", "unchecked":
		return s.Checked != nil && *s.Checked == (word == "checked")
	}
	return s.Visible
}

// State reads an element's state.
func (e *Element) State(ctx context.Context) (state State, err error) {
	err = e.Call(ctx, "state", nil, &state)
	return state, err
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
	var corners []tab.Point
	if err := e.Call(ctx, "corners", nil, &corners); err != nil {
		return Box{}, err
	}
	corners, err := e.Frame.ToPage(ctx, corners)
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

// ToPage maps points from this frame's viewport to the tab's.
func (f *Frame) ToPage(ctx context.Context, points []tab.Point) ([]tab.Point, error) {
	return f.outTo(ctx, f.page.Tab.Session, points)
}
