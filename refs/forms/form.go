package forms

import (
	"context"
	"strings"

	"tabwire/internal/fault"
	"tabwire/refs"
)

// Form sets several fields in order, and returns those that it did set, also when it fails. It touches none
// unless all exist and can take their values.
func Form(ctx context.Context, page *refs.Page, entries []Entry) (done []Done, err error) {
	if err := page.Retry(ctx, func() error { return survey(ctx, page, entries) }); err != nil {
		return nil, err
	}
	var fields []*field
	var held []reading
	for _, entry := range entries {
		var f *field
		var outcome Done
		// An earlier field may have made the page draw this one anew.
		err := page.Retry(ctx, func() (err error) {
			if f, err = entry.find(ctx, page); err == nil {
				err = f.prepare(ctx)
			}
			if err == nil {
				outcome, err = f.set(ctx, entry.Values)
			}
			return err
		})
		if err != nil {
			return done, err
		}
		done = append(done, outcome)
		// A field that has gone was read back before it went, and no later one can reset it.
		if f.isGone() || f.is(kindCode, kindCalendar) || outcome.Clicked {
			continue
		}
		now, err := f.peek(ctx)
		if err != nil {
			return done, err
		}
		fields, held = append(fields, f), append(held, now)
	}
	return done, stillHold(ctx, fields, held)
}

func survey(ctx context.Context, page *refs.Page, entries []Entry) error {
	// A choice may unlock a later field or load its options, so only fields before any choice are judged by these.
	afterChoice := false
	for _, entry := range entries {
		f, err := entry.find(ctx, page)
		if err == nil {
			err = f.accepts(ctx, entry.Values, afterChoice)
		}
		if err != nil {
			return err
		}
		afterChoice = afterChoice || f.way(entry.Values) != byFill
	}
	return nil
}

// way is the verb that sets a field.
type way int

const (
	byFill way = iota
	byCheck
	bySelect
)

func (f *field) way(values []string) way {
	_, isSwitch := parseSwitch(values[0])
	_, isDate := parseDate(values[0])
	switch {
	// A radio button's own label takes yes; the name of its group takes an option, which may also be "yes".
	case f.is(kindToggle), f.is(kindRadio) && isSwitch && !f.byGroup:
		return byCheck
	case f.is(kindRadio, kindRadios, kindCheckboxes, kindSelect, kindList, kindDropdown, kindCalendar):
		return bySelect
	case f.is(kindText) && (f.Suggests && values[0] != "" || f.HasCalendar && isDate):
		return bySelect
	}
	return byFill
}

func (f *field) accepts(ctx context.Context, values []string, afterChoice bool) (err error) {
	way := f.way(values)
	if _, isSwitch := parseSwitch(values[0]); way == byCheck && !isSwitch {
		return f.badValue("is on or off, and cannot hold "+f.shown(values[0]), "give yes or no")
	}
	switch {
	case way != bySelect && len(values) > 1:
		return f.badValue("takes one value, and is named more than once", "name each field once")
	case way == byFill:
		if err = f.canHold(ctx, strings.ReplaceAll(values[0], "\r\n", "\n")); err == nil && !afterChoice {
			err = f.locked()
		}
	case way == bySelect && f.is(kindRadio, kindRadios, kindCheckboxes), f.is(kindSelect) && !afterChoice && !f.Disabled:
		_, _, err = f.chooseAll(ctx, values)
	}
	return err
}

func (f *field) set(ctx context.Context, values []string) (Done, error) {
	switch f.way(values) {
	case byCheck:
		on, _ := parseSwitch(values[0])
		return f.check(ctx, on)
	case bySelect:
		return f.pick(ctx, Choice{Values: values})
	}
	done, err := f.fill(ctx, values[0], commitAndMoveOn)
	// It is an autocomplete without ARIA, whose page hears only of what is picked.
	if err == nil && done.suggested && f.is(kindText) && !f.Secret {
		return f.pickInWidget(ctx, Choice{Values: values})
	}
	// An empty search box may have the choice beside it.
	if err == nil && f.Suggests && f.is(kindText) && values[0] == "" && !f.isGone() {
		if now, err := f.list(ctx); err != nil || len(now.Shown) > 0 {
			return f.pickInWidget(ctx, Choice{Values: values})
		}
	}
	return done, err
}

// peek reads a field and leaves its description as setting it worded it.
func (f *field) peek(ctx context.Context) (reading, error) {
	described := f.Control
	now, err := f.read(ctx)
	if !f.is(kindText) || len(f.Parts) > 0 {
		f.Control = described
	}
	return now, err
}

// stillHold leaves the last field, and checks that no field has since been reset by another or by losing focus.
func stillHold(ctx context.Context, fields []*field, held []reading) error {
	if len(fields) == 0 {
		return nil
	}
	last := fields[len(fields)-1]
	if err := leaveFieldOp.Do(ctx, last, nil); err != nil && !refs.Replaced(err) {
		return err
	}
	if err := last.page.Settle(ctx); err != nil {
		return err
	}
	for i, f := range fields {
		now, err := f.peek(ctx)
		if err != nil {
			return err
		}
		switch outcome := f.judge(ctx, held[i].Value, now.Value); {
		case outcome == doubtful:
			return f.doubtfulNumber(now.Value)
		case outcome == lost && f.tagsOf(ctx, held[i].Value, now.Value) == nil:
			return fault.New("value_rejected", "%s was set, but the page then made it %s", f.Label(), f.shown(now.Value)).
				WithHint("if another field resets it, name it after that one")
		}
	}
	return nil
}
