package forms

import (
	"context"
	"strconv"

	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
)

// Check turns a checkbox, switch or radio button on or off, unless it already is.
func Check(ctx context.Context, page *refs.Page, target locator.Locator, on bool) (Done, error) {
	return withCellOr(ctx, page, target, fieldArgs{}, checkCell(ctx, on), func(f *field) (Done, error) { return f.check(ctx, on) })
}

func (f *field) check(ctx context.Context, on bool) (Done, error) {
	if !f.is(kindToggle, kindRadio) {
		return Done{}, f.wrongKind("not_checkable", "is not a checkbox, switch or radio button")
	}
	wanted := strconv.FormatBool(on)
	before, err := f.read(ctx)
	switch {
	case err != nil:
		return Done{}, err
	case before.Value == wanted:
		return Done{Element: f.Element, Already: true}, nil
	case f.is(kindRadio) && !on:
		return Done{}, fault.New("not_checkable", "%s is a radio button, which only another one turns off", f.Label()).
			WithHint("tabwire select %s OPTION", f.Ref)
	}
	if err := f.element(f.Face).Click(ctx, refs.Click{}); err != nil {
		return Done{}, err
	}
	now, err := f.readBack(ctx)
	// A box with three states may have to pass through the third.
	if err == nil && now.Control != nil && now.Value != wanted && now.Value != before.Value {
		if err = f.click(ctx, f.Control); err == nil {
			now, err = f.read(ctx)
		}
	}
	if err == nil {
		err = f.awaitState(ctx, now, wanted)
	}
	return f.done(), err
}

// awaitState waits for a control that changes only when its server agrees. One that has left the page, as a finished
// task leaves a list of open ones, has plainly been heard.
func (f *field) awaitState(ctx context.Context, now reading, wanted string) error {
	return f.page.Retry(ctx, func() (err error) {
		if now.Control != nil && now.Value != wanted {
			now, err = f.read(ctx)
		}
		if err != nil || now.Control == nil || now.Value == wanted {
			return err
		}
		return refs.NotYet(fault.New("value_rejected", "%s was clicked, but the page did not let it change", f.Label()).
			WithHint("tabwire snapshot    # the page may say why"))
	})
}
