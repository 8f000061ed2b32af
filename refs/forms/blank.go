package forms

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/refs"
)

func isBlank(value string) bool { return strings.TrimSpace(value) == "" }

// pickNone leaves an open dropdown with nothing chosen, which is what a blank value asks for.
func (d *dropdown) pickNone(ctx context.Context, values []string) (Done, error) {
	if len(values) > 1 {
		return Done{}, d.badValue("was given a blank value among others", "leave the blank one out")
	}
	none, hasNone := d.optionForNone()
	choices := slices.DeleteFunc(slices.Clone(d.now.Options), func(o option) bool { return o.Blank || hasNone && o.isSameAs(none) })
	isEmpty := func() bool { return d.isEmpty(choices, none) }
	already := isEmpty()
	var err error
	switch {
	case already:
	case hasNone && !d.now.Multiple:
		err = d.clickOption(ctx, none)
	case d.is(kindText) && !d.ReadOnly:
		err = d.deleteChoices(ctx, isEmpty)
	case d.now.Multiple:
		err = d.dropOthers(ctx, nil)
	default:
		return Done{}, d.badValue("has no option that stands for none, and is not known to be empty", "give an option, or leave the field out")
	}
	if err == nil {
		err = d.finish(ctx)
	}
	if err == nil && !already {
		err = d.page.Retry(ctx, func() error { return d.confirmEmpty(ctx, isEmpty) })
	}
	done := d.picked()
	done.Already = already
	return done, err
}

// optionForNone is one whose value is stated to be empty. Where the field's value can be read back, it may also be a
// first option that lacks the value which others have, as "Clear" does.
func (d *dropdown) optionForNone() (option, bool) {
	options := d.now.Options
	if at := slices.IndexFunc(options, func(o option) bool { return (o.Blank || o.Label == "" && o.Value == "") && !o.Disabled }); at >= 0 {
		return options[at], true
	}
	if len(d.now.Backing) == 0 || !slices.ContainsFunc(options, func(o option) bool { return o.Value != "" }) {
		return option{}, false
	}
	if first := options[0]; first.Value == "" && !first.Disabled && !first.Link && !first.Opens {
		return first, true
	}
	return option{}, false
}

// isEmpty needs evidence: a text that is no option's label may be a placeholder, or a choice in other words.
func (d *dropdown) isEmpty(choices []option, none option) bool {
	now := d.now
	isChosen := func(o option) bool {
		return d.marks(o) || slices.ContainsFunc(now.Shown, o.isCalled) || o.isCalled(now.Own)
	}
	// An id of 0 is none, unless an option has it.
	isUnset := len(now.Backing) > 0 && !slices.ContainsFunc(now.Backing, func(value string) bool {
		return value != "" && (value != "0" || slices.ContainsFunc(choices, func(o option) bool { return o.Value == value }))
	})
	switch {
	case now.Gone, slices.ContainsFunc(choices, isChosen):
		return false
	case d.is(kindText):
		return now.Own == "" && (isUnset || len(now.Overlaid) == 0 || none.isCalled(now.Overlaid[0]))
	case len(now.Backing) > 0:
		return isUnset
	}
	return d.is(kindList) || none.Label != "" && none.isCalled(now.Own) || d.Role == "combobox" && now.Own == "" && len(now.Shown) == 0
}

// deleteChoices empties a search box, where Backspace then takes out the choices. Some only mark one at the first press.
func (d *dropdown) deleteChoices(ctx context.Context, isEmpty func() bool) error {
	_, err := d.begin(ctx, "all")
	for left := 2*len(d.now.Shown) + 1; err == nil && left > 0 && !isEmpty(); left-- {
		if err = d.press(ctx, "Backspace"); err == nil {
			err = d.page.Settle(ctx)
		}
		if err == nil {
			err = d.look(ctx)
		}
	}
	return err
}

func (d *dropdown) confirmEmpty(ctx context.Context, isEmpty func() bool) error {
	if err := d.look(ctx); err != nil || isEmpty() {
		return err
	}
	if d.sent = "was cleared"; d.now.Gone {
		return d.unconfirmed("it then left the page")
	}
	return refs.NotYet(fault.New("value_rejected", "%s did not become empty", d.Label()).WithHint("tabwire snapshot    # it may have a button that clears it"))
}
