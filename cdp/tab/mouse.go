package tab

import (
	"fmt"

	"tabwire/cdp"
)

// Point is a place in a viewport, in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func (p Point) String() string { return fmt.Sprintf("%.0f,%.0f", p.X, p.Y) }

// Mouse sends trusted mouse events to a tab, or to a frame of another process in that frame's coordinates.
// Its methods do not wait: a move on its own is acknowledged only at the next frame, but at once when a press follows.
type Mouse struct {
	Session   *cdp.Session
	Button    string // left, right or middle
	Modifiers Modifiers
}

// Move moves the pointer, with the button held or not.
func (m Mouse) Move(to Point, held bool) *cdp.Pending {
	event := m.event("mouseMoved", to, held)
	if !held {
		event["button"] = "none"
	}
	return m.Session.Send("Input.dispatchMouseEvent", event)
}

// Press presses the button; count is 2 for the second press of a double click.
func (m Mouse) Press(at Point, count int) *cdp.Pending {
	event := m.event("mousePressed", at, true)
	event["clickCount"] = count
	return m.Session.Send("Input.dispatchMouseEvent", event)
}

// Abandon ends a press without a click, which any release would make: the pointer moves on with no button down.
func (m Mouse) Abandon(at Point) *cdp.Pending { return m.Move(at, false) }

// Release lets the button go.
func (m Mouse) Release(at Point, count int) *cdp.Pending {
	event := m.event("mouseReleased", at, false)
	event["clickCount"] = count
	return m.Session.Send("Input.dispatchMouseEvent", event)
}

// Wheel turns the wheel by a number of pixels.
func (m Mouse) Wheel(at, by Point) *cdp.Pending {
	event := m.event("mouseWheel", at, false)
	event["button"], event["deltaX"], event["deltaY"] = "none", by.X, by.Y
	return m.Session.Send("Input.dispatchMouseEvent", event)
}

func (m Mouse) event(kind string, at Point, held bool) cdp.Params {
	button, bit := "left", 1
	switch m.Button {
	case "right":
		button, bit = m.Button, 2
	case "middle":
		button, bit = m.Button, 4
	}
	event := cdp.Params{"type": kind, "x": at.X, "y": at.Y, "button": button, "modifiers": m.Modifiers}
	if held {
		event["buttons"], event["force"] = bit, 0.5
	}
	return event
}
