package forms

import (
	"context"
	"slices"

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
	if err := d.clickOption(ctx, wanted); err != nil {
		return wanted, err
	}
	before := d.now
	d.sent = "had its option " + quote.Text(wanted.name()) + " clicked"
	if err = d.look(ctx); err == nil {
		err = d.confirm(ctx, wanted, before)
	}
	if fault.Is(err, "value_rejected", "unconfirmed") && !d.isGone() && d.isMarkedOnReopening(ctx, wanted, before) {
		err = nil
	} else if err != nil {
		// The widget may show it only when its server has agreed.
		err = d.page.Retry(ctx, func() error {
			if err := d.look(ctx); err != nil {
				return err
			}
			return d.confirm(ctx, wanted, before)
		})
	}
	if err == nil {
		d.filtered = nil
	}
	return wanted, err
}

// clickOption finds the option afresh for each attempt, since lists are redrawn as results come in.
// It leaves the listing as it was just before the click.
func (d *dropdown) clickOption(ctx context.Context, wanted option) error {
	err := d.page.Retry(ctx, func() error {
		if err := d.look(ctx); err != nil {
			return err
		}
		index := slices.IndexFunc(d.now.Options, func(o option) bool { return o.isSameAs(wanted) && !o.Disabled })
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
