package forms

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
)

// confirm fails unless there is evidence that a click on an option has counted. A list that closes is none, and nor
// is text that was typed to find the option.
func (d *dropdown) confirm(ctx context.Context, wanted option, before listing) error {
	now := d.now
	if now.Gone {
		return d.confirmWithoutWidget(ctx, wanted, before)
	}
	// A button that shows one of its items, as "Sort by: Name" does, has a state after all.
	shown := optionShownIn(now.Own, before.Options)
	showsValue := d.is(kindText, kindRich, kindList) || d.Role == "combobox" || shown != nil
	answered := now.Changes != before.Changes || now.activity != before.activity || now.Open != before.Open
	switch {
	case d.shows(wanted, before), d.is(kindText, kindRich) && now.Own == "" && d.tagsOf(ctx, wanted.name(), "") != nil:
		return nil
	case wanted.Command && answered && (!showsValue || shown != nil && shown.isSameAs(wanted) && !d.is(kindText, kindRich)), now.URL != before.URL && d.hasLedTo(ctx, wanted):
		d.clicked = true
		return nil
	case now.Own == before.Own && d.filtered != nil && wanted.isCalled(now.Own):
		return refs.NotYet(d.unconfirmed("it shows only the text that was typed"))
	case !showsValue && (d.Role == "button" || wanted.Command):
		return refs.NotYet(d.unconfirmed("it shows no choice"))
	case now.Own != "" && now.Own != before.Own && now.Own != d.first.Own && shown == nil:
		return refs.NotYet(d.unconfirmed("it then showed " + d.shown(now.Own) + ", which is no option's label"))
	}
	return refs.NotYet(fault.New("value_rejected", "option %s was clicked, but %s does not show it", quote.Text(wanted.name()), d.Label()).
		WithHint("tabwire snapshot    # the page may say why"))
}

// confirmWithoutWidget goes by what the field held when it left, or by where the click has led.
func (d *dropdown) confirmWithoutWidget(ctx context.Context, wanted option, before listing) error {
	last, err := d.read(ctx)
	shown := optionShownIn(last.Value, before.Options)
	switch {
	case err == nil && last.Value != before.Own && shown != nil && shown.isSameAs(wanted):
		return nil
	case err == nil && d.redrawn && shown != nil && !shown.isSameAs(wanted):
		return fault.New("value_rejected", "option %s was clicked, but %s shows %s", quote.Text(wanted.name()), d.Label(), d.shown(last.Value)).
			WithHint("tabwire snapshot    # the page may say why")
	case wanted.Command && !d.is(kindText, kindRich) && d.Role != "combobox", d.hasLedTo(ctx, wanted):
		d.clicked = true
		return nil
	case err != nil:
		return err
	}
	return d.unconfirmed("it left the page without showing the choice")
}

// hasLedTo reports whether the tab has gone to a page of the option's, as from a search box.
func (d *dropdown) hasLedTo(ctx context.Context, wanted option) bool {
	info, err := d.page.Tab.Info(ctx)
	if err != nil || info.URL == d.first.URL {
		return false
	}
	address, _ := url.PathUnescape(info.URL)
	return wanted.Link || hasWords(info.Title, wanted.name()) || hasWords(address, wanted.name())
}

// keeps reports whether an option is marked in the list, or drawn in the widget.
func (d *dropdown) keeps(wanted option) bool {
	return d.marks(wanted) || slices.ContainsFunc(d.now.Shown, wanted.isCalled) ||
		slices.ContainsFunc(strings.Split(d.now.Own, ", "), wanted.isCalled) && d.filtered == nil
}

// shows reports whether the widget shows an option as chosen.
func (d *dropdown) shows(wanted option, before listing) bool {
	now := d.now
	carried := slices.DeleteFunc(slices.Clone(now.Carried), func(value string) bool {
		return value == "" || value == now.Own || slices.Contains(before.Carried, value)
	})
	switch {
	case d.keeps(wanted), slices.Contains(carried, wanted.Value):
		return true
	case now.Own == before.Own && d.filtered != nil && d.filtered.Ref == d.Ref:
		return wanted.isCalled(now.Own) && len(carried) > 0
	case wanted.isCalled(now.Own), now.Own == wanted.Value && now.Own != "":
		return true
	}
	// Fields often show a longer or a shorter form of the label: "Size: Large", "Lisbon".
	if shown := optionShownIn(now.Own, before.Options); shown != nil {
		return shown.isSameAs(wanted) && (now.Own != d.first.Own || !wanted.Command)
	}
	return now.Own != before.Own && now.Own != d.first.Own && hasWords(wanted.Label, now.Own)
}

// optionShownIn returns the option with the longest name among those that a text has the words of.
func optionShownIn(text string, options []option) (shown *option) {
	longest := 0
	for i, each := range options {
		for _, name := range each.names() {
			if len(name) > longest && (hasWords(text, name) || text == name) {
				shown, longest = &options[i], len(name)
			}
		}
	}
	return shown
}

// isMarkedOnReopening serves a button that never shows its choice, but marks it in its list.
func (d *dropdown) isMarkedOnReopening(ctx context.Context, wanted option, before listing) bool {
	if d.now.Open || d.now.Own != d.first.Own || d.is(kindText, kindRich) && !d.ReadOnly || d.open(ctx) != nil {
		return false
	}
	index := slices.IndexFunc(d.now.Options, wanted.isSameAs)
	// Many lists call their first option selected when it is only highlighted.
	if index >= 0 && (d.now.Options[index].Checked || d.now.Options[index].Selected && (index > 0 || !before.Options[0].Selected)) {
		return true
	}
	_ = d.close(ctx)
	return false
}
