package forms

import (
	"context"
	"slices"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/waits"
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
	if err != nil {
		return wanted, err
	}
	d.filtered = nil
	return wanted, d.confirmOnLeaving(ctx, wanted, before)
}

// confirmOnLeaving serves an autocomplete, which writes the label in its box whether or not the page takes the option,
// and shows what the page holds only once it is left.
func (d *dropdown) confirmOnLeaving(ctx context.Context, wanted option, before listing) error {
	if !d.is(kindText) || d.ReadOnly || d.clicked || d.now.Gone || d.now.Multiple || d.now.Own == "" {
		return nil
	}
	shown := d.now.Own
	left, err := leaveAndReturnOp.Call(ctx, d, timesArgs{waits.InPage()})
	if refs.Replaced(err) || err == nil && !left {
		return nil
	}
	if err == nil {
		err = d.page.Settle(ctx)
	}
	if err == nil {
		err = d.look(ctx)
	}
	if err != nil || d.now.Gone || d.now.Own == shown || d.shows(wanted, before) {
		return err
	}
	return fault.New("value_rejected", "option %s was clicked, but %s became %s when it was left", quote.Text(wanted.name()), d.Label(), d.shown(d.now.Own)).
		WithHint("tabwire snapshot    # the page may say why")
}

// clickOption finds the option afresh for each attempt, since lists are redrawn as results come in.
// It leaves the listing as it was just before the click.
func (d *dropdown) clickOption(ctx context.Context, wanted option) error {
	d.approach(ctx, wanted)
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

// approach moves the pointer over an option, beside where it will be pressed. A list may pick what it has highlighted,
// and highlight nothing that was scrolled under a resting pointer. What fails here is left for the click to report.
func (d *dropdown) approach(ctx context.Context, wanted option) {
	index := slices.IndexFunc(d.now.Options, wanted.isSameAs)
	if index < 0 {
		return
	}
	element, err := d.optionElement(ctx, index)
	if err != nil {
		return
	}
	if spot, err := element.Reach(ctx, refs.Aim{}); err == nil {
		spot.Input.X++
		_ = d.Frame.Sent(ctx, tab.Mouse{Session: d.Frame.Session}.Move(spot.Input, false))
	}
}

// marks reports whether the list marks an option as chosen, and not merely as the one under the pointer.
func (d *dropdown) marks(wanted option) bool {
	return slices.ContainsFunc(d.now.Options, func(o option) bool {
		return o.Label == wanted.Label && (o.Checked || slices.Contains(d.now.Tags, o.Label) || (o.Selected && (d.now.Multiple || d.stands())))
	})
}

// dropOthers takes out the options that a list of several choices still marks from before.
func (d *dropdown) dropOthers(ctx context.Context, chosen []option) error {
	others := slices.DeleteFunc(slices.Clone(d.now.Options), func(o option) bool { return !d.marks(o) })
	for _, label := range slices.Concat(d.now.Tags, d.marked) {
		if !slices.ContainsFunc(others, func(o option) bool { return o.Label == label }) {
			others = append(others, option{Label: label})
		}
	}
	for _, other := range others {
		if slices.ContainsFunc(chosen, func(o option) bool { return other.isCalled(o.Label) }) {
			continue
		}
		if err := d.drop(ctx, other.Label); err != nil {
			return err
		}
	}
	return nil
}

// drop clicks a chosen option again, if the list has it.
func (d *dropdown) drop(ctx context.Context, label string) error {
	err := d.open(ctx)
	if err == nil {
		_, err = d.scrollTo(ctx, label)
	}
	at := slices.IndexFunc(d.now.Options, func(o option) bool { return o.Label == label && d.marks(o) })
	if err != nil || at < 0 {
		return err
	}
	other := d.now.Options[at]
	if err = d.clickOption(ctx, other); err == nil {
		err = d.look(ctx)
	}
	if err == nil && (d.marks(other) || !d.now.Open && slices.Contains(d.now.Shown, label)) {
		return fault.New("value_rejected", "%s keeps %s selected as well", d.Label(), quote.Text(other.name())).WithHint("tabwire snapshot")
	}
	return err
}
