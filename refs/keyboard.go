package refs

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/refs/locator"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	focusOp      script.ElementOp[script.None, script.None] = "keys.focus"
	focusFrameOp script.Op[script.None, script.None]        = "keys.focusFrame"
	focusedOp    script.Op[focusedArgs, focused]            = "keys.focused"
)

type focusedArgs struct {
	ExpectKeys bool   `json:"expectKeys"` // arms the guard
	Marking    string `json:"marking,omitempty"`
}

// focused is what has focus, or the frame in which to ask next.
type focused struct {
	Frame   string        `json:"frame"`
	Control *view.Control `json:"control"`
	Mark    *Mark         `json:"mark"`
}

// Focus brings an element into view, checks that a person could use it, and focuses it. Use it within Retry.
func (e *Element) Focus(ctx context.Context) error {
	if _, err := e.Reach(ctx, Aim{}); err != nil {
		return err
	}
	return e.FocusInPlace(ctx)
}

// FocusInPlace focuses an element wherever it lies.
func (e *Element) FocusInPlace(ctx context.Context) error { return focusOp.Do(ctx, e, nil) }

// Focused returns the element that has focus, in whichever frame, or nil if none has.
func (p *Page) Focused(ctx context.Context) (*Element, error) {
	_, element, err := p.findFocus(ctx, false)
	return element, err
}

func (p *Page) findFocus(ctx context.Context, expectKeys bool) (*Frame, *Element, error) {
	for frame := p.main; ; {
		focus, err := focusedOp.Call(ctx, frame, focusedArgs{expectKeys, p.Capture.purpose()})
		switch {
		case err != nil:
			return nil, nil, err
		case focus.Control != nil:
			p.Capture.keep(locator.Locator{}, focus.Mark)
			return frame, &Element{Control: *focus.Control, Frame: frame, Visible: true}, nil
		case focus.Frame == "":
			return frame, nil, nil
		}
		if frame, err = frame.Child(ctx, focus.Frame); err != nil {
			return nil, nil, err
		}
	}
}

// Press sends a chord to whatever has focus, and confirms that it reached the page. It returns the element
// that had focus, or nil.
func (p *Page) Press(ctx context.Context, chord tab.Chord) (*Element, error) {
	return p.press(ctx, chord, func(frame *Frame) error { return frame.confirm(ctx) })
}

// PressAndSettle is Press for an action's last input.
func (p *Page) PressAndSettle(ctx context.Context, chord tab.Chord) (*Element, error) {
	return p.press(ctx, chord, func(frame *Frame) error { return p.finishInput(ctx, frame) })
}

func (p *Page) press(ctx context.Context, chord tab.Chord, confirm func(*Frame) error) (element *Element, err error) {
	var frame *Frame
	err = p.Retry(ctx, func() (err error) {
		if p.scope != p.main {
			if err := focusFrameOp.Do(ctx, p.scope, nil); err != nil {
				return err
			}
		}
		if frame, element, err = p.findFocus(ctx, true); err != nil {
			return err
		}
		return frame.CheckSecretOrigin(ctx, element)
	})
	if err == nil {
		err = p.Tab.Press(ctx, chord...)
	}
	if err == nil {
		err = confirm(frame)
	}
	// A key that sends the page elsewhere, or closes it, has plainly arrived.
	if frame != nil && (Replaced(err) || closed(err)) {
		err = nil
	}
	return element, err
}
