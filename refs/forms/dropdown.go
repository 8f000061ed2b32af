package forms

import (
	"context"
	"slices"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
)

// dropdown is one use of a list that the page draws: it is opened, searched, picked from and closed.
type dropdown struct {
	*field
	search string
	first  listing // as it was found
	now    listing
	// opening says that it was clicked and has yet to open: a second click would close it again.
	opening bool
	// filtered is the box that was typed in, with what it held before, until an option is picked.
	filtered *field
	oldText  string
	// marked are the labels that a list of several choices has had marked, which a closed one no longer tells.
	marked []string
	// clicked says that what was picked is a command, which leaves no state.
	clicked bool
}

func (f *field) pickInWidget(ctx context.Context, choice Choice) (Done, error) {
	// An open list may lie over its field.
	if _, err := f.element(f.Face).Reach(ctx, refs.Aim{}); err != nil && (!fault.Is(err, "covered") || !slices.Contains(f.States, "expanded")) {
		return Done{}, err
	}
	d := &dropdown{field: f, search: choice.Search}
	err := beforeOpeningOp.Do(ctx, f, nil)
	if err == nil {
		err = d.look(ctx)
	}
	if err != nil {
		return Done{}, err
	}
	d.first = d.now
	// Part of the time is kept for putting things back.
	timeout := f.page.ElementTimeout
	f.page.ElementTimeout = min(timeout, time.Until(f.page.Deadline)/2)
	done, err := d.pickAll(ctx, choice.Values)
	f.page.ElementTimeout = timeout
	_, isDate := parseDate(choice.Values[0])
	// Text that may have counted, or a day that waits to be applied, is left as it is.
	if err != nil && (!fault.Is(err, "unconfirmed") || d.filtered == nil && !isDate) {
		d.putBack(ctx)
	}
	return done, err
}

func (d *dropdown) look(ctx context.Context) (err error) {
	d.now, err = d.list(ctx)
	d.opening = d.opening && !d.now.Open
	for _, each := range d.now.Options {
		if d.now.Multiple && (each.Checked || each.Selected) && !slices.Contains(d.marked, each.Label) {
			d.marked = append(d.marked, each.Label)
		}
	}
	return err
}

func (d *dropdown) stands() bool { return d.is(kindList, kindCalendar) }

// close presses Escape only while the list is open, as otherwise it would close the dialog around the field.
func (d *dropdown) close(ctx context.Context) error {
	for _, way := range []func() error{
		func() error { return d.press(ctx, "Escape") },
		func() error { return leaveFieldOp.Do(ctx, d, nil) },
		func() error {
			if d.Opener != nil && !d.Opener.Click {
				return nil
			}
			return d.element(d.Face).Click(ctx, refs.Click{})
		},
	} {
		if err := d.look(ctx); err != nil || !d.now.Open || d.stands() {
			return err
		}
		if way() != nil {
			break // An open list does not undo the choice.
		}
		if err := d.page.Settle(ctx); err != nil {
			return err
		}
	}
	return d.look(ctx)
}

// putBack undoes what a failed search did to the page, as far as the page allows.
func (d *dropdown) putBack(ctx context.Context) {
	d.unfilter(ctx)
	if !d.first.Open {
		_ = d.close(ctx)
	}
}

func (d *dropdown) pickAll(ctx context.Context, values []string) (Done, error) {
	if err := d.open(ctx); err != nil {
		return Done{}, err
	}
	if slices.ContainsFunc(values, isBlank) {
		return d.pickNone(ctx, values)
	}
	if date, isDate := parseDate(values[0]); isDate && len(values) == 1 && len(matching(d.now.Options, values[0])) == 0 {
		if done, err := d.pickDate(ctx, date); !fault.Is(err, "no_calendar") || d.HasCalendar {
			return done, err
		}
	}
	if parent := matching(d.now.Options, values[0]); len(parent) == 1 && d.now.Options[parent[0]].Opens {
		return d.pickInSubmenu(ctx, parent[0], values[1:])
	}
	// Nothing is picked until all are known to exist.
	for _, value := range values[1:] {
		if _, _, err := d.seek(ctx, value); err != nil {
			return Done{}, err
		}
		d.unfilter(ctx)
	}
	var chosen []option
	for _, value := range values {
		picked, err := d.pickOne(ctx, value)
		if err != nil {
			return Done{}, err
		}
		if chosen = append(chosen, picked); len(chosen) < len(values) && (d.clicked || d.isGone()) {
			return Done{}, fault.New("value_rejected", "%s takes one option at a time, and %s was clicked", d.Label(), quote.Text(picked.name())).
				WithHint("give one value; put quotes around a label with spaces")
		}
		if len(chosen) > 1 && !d.keeps(chosen[0]) {
			return Done{}, fault.New("value_rejected", "%s takes one option at a time, and now has %s", d.Label(), quote.Text(picked.name())).
				WithHint("give one value; put quotes around a label with spaces")
		}
	}
	if err := d.dropOthers(ctx, chosen); err != nil {
		return Done{}, err
	}
	if err := d.finish(ctx); err != nil {
		return Done{}, err
	}
	done := d.picked(chosen...)
	done.Clicked = d.clicked
	return done, nil
}

// pickInSubmenu takes the rest of the values for the way on through an option's own menu.
func (d *dropdown) pickInSubmenu(ctx context.Context, index int, rest []string) (Done, error) {
	name := d.now.Options[index].name()
	if len(rest) == 0 {
		return Done{}, fault.New("bad_value", "%s in %s opens a submenu, and was not pressed", quote.Text(name), d.Label()).
			WithHint("tabwire select %s %s ITEM", d.Ref, quote.Shell(name))
	}
	parent, err := d.optionField(ctx, index)
	if err != nil {
		return Done{}, err
	}
	done, err := parent.pickInWidget(ctx, Choice{Values: rest})
	done.Element, done.Left = d.Element, false
	if err == nil {
		err = d.describe(ctx)
	}
	return done, err
}

func (d *dropdown) finish(ctx context.Context) error {
	if d.isGone() {
		return nil
	}
	if err := d.close(ctx); err != nil {
		return err
	}
	return d.describe(ctx)
}
