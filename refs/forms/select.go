package forms

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/locator"
)

// Choice is what to select.
type Choice struct {
	// Values are labels or values of options, or one date written YYYY-MM-DD.
	Values []string
	// Search is what to type to bring the option up, where that is not the value itself.
	Search string
}

// Select chooses options in a select, a radio group, a list, a dropdown or an autocomplete, or a day in a calendar.
func Select(ctx context.Context, page *refs.Page, target locator.Locator, choice Choice) (Done, error) {
	return withCellOr(ctx, page, target, fieldArgs{}, selectCell(ctx, choice), func(f *field) (Done, error) { return f.pick(ctx, choice) })
}

func (f *field) pick(ctx context.Context, choice Choice) (Done, error) {
	_, isDate := parseDate(choice.Values[0])
	switch {
	case f.Disabled:
		return Done{}, f.locked()
	case f.is(kindSelect):
		return f.pickNative(ctx, choice.Values)
	case f.is(kindRadio, kindRadios):
		return f.pickRadio(ctx, choice.Values)
	case f.is(kindCheckboxes):
		return f.checkExactly(ctx, choice.Values)
	case f.is(kindSegments, kindPreset) && isDate && len(choice.Values) == 1:
		return f.fill(ctx, choice.Values[0], keepEditing)
	case f.is(kindCalendar) && !isDate:
		return Done{}, f.badValue("is a calendar, and "+quote.Text(choice.Values[0])+" is no date", "give "+formatOf("date"))
	case f.is(kindText) && f.Role == "combobox" && !f.Suggests:
		return f.pickSuggested(ctx, choice.Values)
	case f.is(kindList, kindDropdown, kindCalendar), f.is(kindText) && f.Type != "" && f.Type != "password", f.is(kindText, kindRich) && f.Suggests:
		return f.pickInWidget(ctx, choice)
	case f.Opener != nil, f.Kind == "" && f.Role == "button":
		return Done{}, fault.New("not_selectable", "%s shows no sign of opening a menu, so it was not pressed", f.Label()).
			WithHint("tabwire click %s    # if it does open one; prints the items to click", f.Ref)
	}
	return Done{}, f.wrongKind("not_selectable", "has no options to select")
}

// chooseAll finds every value among options that are there without opening anything.
func (f *field) chooseAll(ctx context.Context, values []string) (now listing, indexes []int, err error) {
	if now, err = f.list(ctx); err != nil {
		return now, nil, err
	}
	multiple := now.Multiple && f.is(kindSelect) || f.is(kindCheckboxes)
	if len(values) > 1 && !multiple {
		return now, nil, f.badValue("takes one option, and several were given", "give one value; put quotes around a label with spaces")
	}
	if multiple && slices.Equal(values, []string{""}) && len(matching(now.Options, "")) == 0 {
		return now, []int{}, nil
	}
	for _, value := range values {
		index, err := f.choose(now.Options, value)
		if fault.Is(err, "no_option") && f.isComplete(ctx, now.Options) {
			err = fault.From(err)
		}
		if err != nil {
			return now, nil, err
		}
		indexes = append(indexes, index)
	}
	slices.Sort(indexes)
	return now, slices.Compact(indexes), nil
}

func (f *field) pickNative(ctx context.Context, values []string) (Done, error) {
	if _, err := f.Reach(ctx, refs.Aim{}); err != nil {
		return Done{}, err
	}
	before, indexes, err := f.chooseAll(ctx, values)
	if err != nil {
		return Done{}, err
	}
	var wanted []option
	for _, index := range indexes {
		wanted = append(wanted, before.Options[index])
	}
	f.sent = "was set"
	if _, err := chooseNativeOp.Input(ctx, f, chooseArgs{indexes}); err != nil && !refs.Replaced(err) {
		return Done{}, err
	}
	held, err := f.readBack(ctx)
	if err != nil {
		return Done{}, err
	}
	now, err := f.list(ctx)
	got := slices.DeleteFunc(now.Options, func(o option) bool { return !o.Checked })
	done := f.picked(wanted...)
	switch {
	case err != nil:
		return Done{}, err
	case f.left && held.Value == valuesOf(wanted), !f.left && slices.EqualFunc(wanted, got, option.isSameAs):
		return done, nil
	case f.redrawn && len(wanted) == 1 && isJump(wanted[0], before.URL, now.URL, held.Value):
		done.Clicked = true
		return done, nil
	case f.left:
		return Done{}, f.unconfirmed("it was reset and left the page")
	}
	return Done{}, fault.New("value_rejected", "%s did not keep the choice: the page set it to %s", f.Label(), f.shown(f.Value)).
		WithHint("tabwire snapshot    # the page may say why, or have acted on the choice")
}

func valuesOf(options []option) string {
	values := make([]string, len(options))
	for i, each := range options {
		values[i] = each.Value
	}
	return strings.Join(values, ",")
}

// isJump reports a select that serves as a menu of links: the tab is where the option points, or on another page,
// whose select offers a choice afresh.
func isJump(chosen option, from, to, held string) bool {
	old, oldErr := url.Parse(from)
	now, nowErr := url.Parse(to)
	if oldErr != nil || nowErr != nil {
		return false
	}
	destination, err := old.Parse(chosen.Value)
	return (err == nil && chosen.Value != "" && destination.String() == to) || (held == "" && old.Path != now.Path)
}

func (f *field) pickRadio(ctx context.Context, values []string) (Done, error) {
	now, indexes, err := f.chooseAll(ctx, values)
	if err != nil {
		return Done{}, err
	}
	radio, err := f.optionField(ctx, indexes[0])
	if err != nil {
		return Done{}, err
	}
	if _, err = radio.check(ctx, true); f.is(kindRadio) {
		*f = *radio
	}
	return f.picked(now.Options[indexes[0]]), err
}

// pickSuggested takes a value from an input's datalist, which the browser draws outside the page.
func (f *field) pickSuggested(ctx context.Context, values []string) (Done, error) {
	now, indexes, err := f.chooseAll(ctx, values)
	if err != nil {
		return Done{}, err
	}
	chosen := now.Options[indexes[0]]
	_, err = f.fill(ctx, chosen.Value, commitAndMoveOn)
	return f.picked(chosen), err
}

func (f *field) picked(options ...option) Done {
	done := f.done()
	done.Chosen = []string{}
	for _, each := range options {
		done.Chosen = append(done.Chosen, each.name())
	}
	return done
}
