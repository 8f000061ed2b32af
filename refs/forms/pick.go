package forms

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
)

func (d *dropdown) pickOne(ctx context.Context, value string) (option, error) {
	index, wanted, err := d.seek(ctx, value)
	// In a list of several choices, a second click would take the option out again.
	if err != nil || index < 0 || d.marks(wanted) {
		d.unfilter(ctx)
		return wanted, err
	}
	before := d.now
	if err := d.clickOption(ctx, wanted); err != nil {
		return wanted, err
	}
	err = d.page.Retry(ctx, func() error {
		if err := d.look(ctx); err != nil || d.took(wanted, before) {
			return err
		}
		return refs.NotYet(fault.New("value_rejected", "option %s was clicked, but %s does not show it", quote.Text(wanted.name()), d.Label()).
			WithHint("tabwire snapshot    # the page may say why"))
	})
	// A button that never shows its choice may still mark it in its list.
	if fault.Is(err, "value_rejected") && !d.now.Open && d.now.Own == d.first.Own && d.open(ctx) == nil {
		if slices.ContainsFunc(d.now.Options, func(o option) bool { return o.Label == wanted.Label && (o.Selected || o.Checked) }) {
			err = nil
		}
	}
	if err == nil {
		d.filtered = nil
	}
	return wanted, err
}

// clickOption finds the option afresh for each attempt, since lists are redrawn as results come in.
func (d *dropdown) clickOption(ctx context.Context, wanted option) error {
	err := d.page.Retry(ctx, func() error {
		if err := d.look(ctx); err != nil {
			return err
		}
		index := slices.IndexFunc(d.now.Options, func(o option) bool { return o.Label == wanted.Label && o.Value == wanted.Value && !o.Disabled })
		if index < 0 {
			return refs.NotYet(d.noOption(d.now.Options, wanted.Label))
		}
		element, err := d.optionElement(ctx, index)
		if err != nil {
			return err
		}
		return element.Click(ctx, refs.Click{})
	})
	if err != nil {
		return err
	}
	return d.page.Settle(ctx)
}

// marks reports whether the list marks an option as chosen, and not merely as the one under the pointer.
func (d *dropdown) marks(wanted option) bool {
	return slices.ContainsFunc(d.now.Options, func(o option) bool {
		return o.Label == wanted.Label && (o.Checked || (o.Selected && (d.now.Multiple || d.stands())))
	})
}

// keeps reports whether an option is marked in the list, or drawn in the widget.
func (d *dropdown) keeps(wanted option) bool {
	return d.marks(wanted) || slices.ContainsFunc(d.now.Shown, wanted.isCalled) ||
		slices.ContainsFunc(strings.Split(d.now.Own, ", "), wanted.isCalled) && d.filtered == nil
}

// took reports whether the widget shows that a click on an option has counted.
func (d *dropdown) took(wanted option, before listing) bool {
	now := d.now
	switch {
	case now.Gone, now.URL != before.URL, d.keeps(wanted), wanted.Value != "" && slices.Contains(now.Carried, wanted.Value):
		return true
	case now.Open && now.Own == before.Own:
		return false // Its text may only be what was typed to find the option.
	case wanted.Command && !now.Open, wanted.isCalled(now.Own), now.Own == wanted.Value && now.Own != "":
		return true
	case now.Own == "" || now.Own == d.first.Own || slices.ContainsFunc(before.Options, func(o option) bool { return o.isCalled(now.Own) }):
		return false
	}
	// Fields often show a longer or a shorter form of the label: "Size: Large", "Lisbon".
	own, label := strings.ToLower(now.Own), strings.ToLower(wanted.name())
	return strings.Contains(own, label) || (strings.Contains(strings.ToLower(wanted.Label), own) && now.Own != before.Own)
}

// dropOthers takes out the options that a list of several choices still marks from before.
func (d *dropdown) dropOthers(ctx context.Context, chosen []option) error {
	for _, other := range d.now.Options {
		if !d.marks(other) || slices.ContainsFunc(chosen, func(o option) bool { return other.isCalled(o.Label) }) {
			continue
		}
		err := d.open(ctx)
		if err == nil {
			err = d.clickOption(ctx, other)
		}
		if err == nil {
			err = d.look(ctx)
		}
		if err != nil {
			return err
		}
		if d.marks(other) {
			return fault.New("value_rejected", "%s keeps %s selected as well", d.Label(), quote.Text(other.name())).WithHint("tabwire snapshot")
		}
	}
	return nil
}
