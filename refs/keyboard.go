package refs

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/refs/locator"
	"tabwire/refs/view"
)

// Focus brings an element into view, checks that a person could use it, and focuses it. Use it within Retry.
func (e *Element) Focus(ctx context.Context) error {
	if _, err := e.Reach(ctx, Aim{}); err != nil {
		return err
	}
	return e.Call(ctx, "focus", nil, nil)
}

// Focused returns the element that has focus, in whichever frame, or nil if none has.
func (p *Page) Focused(ctx context.Context) (*Element, error) {
	_, element, err := p.findFocus(ctx, false)
	return element, err
}

func (p *Page) findFocus(ctx context.Context, expectKeys bool) (*Frame, *Element, error) {
	for frame := p.main; ; {
		var focus struct {
			Frame   string        `json:"frame"`
			Control *view.Control `json:"control"`
			Mark    *Mark         `json:"mark"`
		}
		err := frame.Call(ctx, "focused", Args{"expectKeys": expectKeys, "marking": p.Notes.purpose()}, &focus)
		switch {
		case err != nil:
			return nil, nil, err
		case focus.Control != nil:
			p.Notes.keep(locator.Locator{}, focus.Mark)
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
	return p.press(ctx, chord, func(frame *Frame) error { return frame.Wait(ctx, "keysLanded", nil, nil) })
}

// PressAndSettle is Press for an action's last input.
func (p *Page) PressAndSettle(ctx context.Context, chord tab.Chord) (*Element, error) {
	return p.press(ctx, chord, func(frame *Frame) error { return frame.SettleAndCall(ctx, "keysLanded", nil, new(bool)) })
}

func (p *Page) press(ctx context.Context, chord tab.Chord, confirm func(*Frame) error) (element *Element, err error) {
	var frame *Frame
	err = p.Retry(ctx, func() (err error) {
		if p.scope != p.main {
			if err := p.scope.Call(ctx, "focusFrame", nil, nil); err != nil {
				return err
			}
		}
		if frame, element, err = p.findFocus(ctx, true); err != nil {
			return err
		}
		return frame.Admit(ctx, element)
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
	return element, Final(err)
}
