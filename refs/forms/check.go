package forms

import (
	"context"
	"slices"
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
	if f.Face.Ref == f.Itself.Ref {
		f.Face = f.Control // It may have been drawn anew since it was found.
	}
	f.sent = "was clicked"
	if err := f.element(f.Face).Click(ctx, refs.Click{}); err != nil {
		return Done{}, err
	}
	now, err := f.readBack(ctx)
	// A box with three states may have to pass through the third.
	if err == nil && !f.isGone() && now.Value != wanted && now.Value != before.Value {
		if err = f.click(ctx, f.Control); err == nil {
			now, err = f.read(ctx)
		}
	}
	if err == nil {
		err = f.awaitState(ctx, now, wanted)
	}
	return f.done(), err
}

// awaitState waits for a control that changes only when its server agrees.
func (f *field) awaitState(ctx context.Context, now reading, wanted string) error {
	return f.page.Retry(ctx, func() (err error) {
		if !f.left && now.Value != wanted {
			now, err = f.read(ctx)
		}
		switch {
		case err != nil, now.Value == wanted:
			return err
		case f.left:
			return f.unconfirmed("it left the page before it had changed")
		}
		return refs.NotYet(fault.New("value_rejected", "%s was clicked, but the page did not let it change", f.Label()).
			WithHint("tabwire snapshot    # the page may say why"))
	})
}

// checkExactly has just these boxes of a group checked.
func (f *field) checkExactly(ctx context.Context, values []string) (Done, error) {
	first, indexes, err := f.chooseAll(ctx, values)
	if err != nil {
		return Done{}, err
	}
	// All get their refs first, since the group need not outlast a click.
	var boxes []*field
	for index := range first.Options {
		box, err := f.optionField(ctx, index)
		if err != nil {
			return Done{}, err
		}
		boxes = append(boxes, box)
	}
	var chosen []option
	for index, box := range boxes {
		on := slices.Contains(indexes, index)
		if on {
			chosen = append(chosen, first.Options[index])
		}
		if !on && box.Disabled {
			continue
		}
		if err := f.page.Retry(ctx, func() error { _, err := box.check(ctx, on); return err }); err != nil {
			return Done{}, err
		}
	}
	// One box may set others, as "All" does.
	for index, box := range boxes {
		now, err := box.read(ctx)
		if err == nil && !box.Disabled && now.Value != strconv.FormatBool(slices.Contains(indexes, index)) {
			err = fault.New("value_rejected", "%s was set, but another box then changed it", box.Label()).WithHint("set each with check or uncheck")
		}
		if err != nil {
			return Done{}, err
		}
	}
	return f.picked(chosen...), nil
}
