package forms

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/lexicon"
	"tabwire/refs"
)

// opener says why an element is taken for a dropdown or a menu, and how it may be opened.
type opener struct {
	Evidence string `json:"evidence"` // "stated" by the markup, a "sign", or no more than its "name" may give
	Hover    bool   `json:"hover"`
	Key      string `json:"key"`
	// Click is false for a menu item or a link, whose click may run an action of its own.
	Click bool `json:"click"`
}

// mayBePressed keeps a guess from pressing what may send or delete.
func (f *field) mayBePressed() bool {
	name := lexicon.Of(f.Name)
	switch f.Opener.Evidence {
	case "stated":
		return true
	case "name":
		if f.HasCalendar = name.Has(lexicon.ChooseDate); !f.HasCalendar && !name.Is(lexicon.OpenMenu) {
			return false
		}
	}
	return !name.Has(lexicon.Command)
}

// open tries the ways that do least first.
func (d *dropdown) open(ctx context.Context) error {
	if d.now.Open || d.opening || d.stands() {
		return nil
	}
	how := opener{Click: true}
	if d.Opener != nil {
		how = *d.Opener
	}
	for _, way := range []struct {
		allowed bool
		try     func() error
	}{
		{how.Hover, func() error { return d.hover(ctx) }},
		{how.Key != "", func() error { return d.pressInside(ctx, how.Key) }},
		{how.Click, func() error { d.opening = true; return d.click(ctx, d.Face) }},
	} {
		if !way.allowed {
			continue
		}
		err := way.try()
		if err == nil {
			err = d.look(ctx)
		}
		if err != nil || d.now.Open || d.opening {
			return err
		}
	}
	return fault.New("not_selectable", "%s opened nothing under the pointer, and a click may run it, so it was not pressed", d.Label()).
		WithHint("tabwire click %s    # if that does open it; prints the items to click", d.Ref)
}

func (f *field) hover(ctx context.Context) error {
	err := f.page.Retry(ctx, func() error {
		spot, err := f.element(f.Face).Reach(ctx, refs.Aim{})
		if err != nil {
			return err
		}
		return f.Frame.Sent(ctx, tab.Mouse{Session: f.Frame.Session}.Move(spot.Input, false))
	})
	if err != nil {
		return err
	}
	f.page.Redraw()
	return f.page.Settle(ctx)
}

// pressInside sends a key to a field, if that takes the focus.
func (f *field) pressInside(ctx context.Context, key string) error {
	if err := f.FocusInPlace(ctx); fault.Is(err, "not_focusable") {
		return nil
	} else if err != nil {
		return err
	}
	if err := f.press(ctx, key); err != nil {
		return err
	}
	return f.page.Settle(ctx)
}
