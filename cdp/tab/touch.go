package tab

import "tabwire/cdp"

// Finger sends trusted touches to a tab, in the coordinates of its viewport. Its methods do not wait.
type Finger struct{ Session *cdp.Session }

// Press puts the finger down.
func (f Finger) Press(at Point) *cdp.Pending { return f.send("touchStart", at) }

// Move slides it. Unlike a mouse, it moves only while it is down.
func (f Finger) Move(to Point, _ bool) *cdp.Pending { return f.send("touchMove", to) }

// Release lifts it where it is, which is a tap if it has not moved.
func (f Finger) Release(Point, int) *cdp.Pending { return f.send("touchEnd") }

// Abandon ends the touch without a tap.
func (f Finger) Abandon() *cdp.Pending { return f.send("touchCancel") }

func (f Finger) send(kind string, points ...Point) *cdp.Pending {
	return f.Session.Send("Input.dispatchTouchEvent", cdp.Params{"type": kind, "touchPoints": append([]Point{}, points...)})
}
