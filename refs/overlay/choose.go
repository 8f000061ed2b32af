package overlay

import (
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/lexicon"
	"tabwire/refs/view"
)

// choice is what to press next.
type choice struct {
	control *view.Control // nil for Escape
	step    bool          // it only leads on, to settings or through them
}

// choose picks the press that declines, or else accepts if that is asked for. It never does the one for the other.
func (o *overlay) choose(accept bool) (choice, error) {
	var control *view.Control
	switch {
	case o.unread:
	case accept && o.consent:
		control = o.first(button.acceptsAll, button.acceptsCookies, isNamed(lexicon.OK))
	case accept:
		control = o.first(isNamed(lexicon.OK), isNamed(lexicon.GoOn))
	case o.consent:
		return o.decline()
	default:
		if control = o.wayOut(); o.Kind != "banner" {
			return choice{control: control}, nil
		}
	}
	if control == nil {
		return choice{}, o.noWayOut(accept)
	}
	return choice{control: control}, nil
}

// wayOut is the button that only puts the overlay away. Under "Cancel the order?", Cancel may do just that, and under
// "Save your changes?", No loses them.
func (o *overlay) wayOut() *view.Control {
	const wordsOfAQuestion = 30
	asks := func(intent lexicon.Intent) bool { return o.prose.Words() <= wordsOfAQuestion && o.prose.Has(intent) }
	only := func(safe bool, passes test) test {
		return func(b button) bool { return safe && !b.Posts && passes(b) }
	}
	return o.first(only(o.count(button.isCross) == 1, button.isCross), only(!asks(lexicon.Close), button.saysClose), only(true, isNamed(lexicon.NotNow)),
		only(!asks(lexicon.Cancel), isNamed(lexicon.Cancel)), only(!asks(lexicon.Save), isNamed(lexicon.No)))
}

func (o *overlay) decline() (choice, error) {
	if control := o.first(button.rejectsAll, button.rejectsCookies, button.keepsNecessary, button.goesWithout, isNamed(lexicon.NotNow, lexicon.Cancel)); control != nil {
		return choice{control: control}, nil
	}
	if chosen, ok := o.declineBySettings(); ok {
		return chosen, nil
	}
	control := o.first(button.closes)
	// Some banners count being closed as a yes.
	if o.prose.Has(lexicon.ClosingConsents) || (control == nil && o.Kind == "banner") {
		return choice{}, o.noWayOut(false)
	}
	return choice{control: control}, nil
}

// declineBySettings opens a banner's settings, switches off what is on there, and saves that.
func (o *overlay) declineBySettings() (choice, bool) {
	save := o.first(button.savesChoices)
	if save == nil || o.count(button.isSwitch) == 0 {
		settings := o.first(button.opensSettings)
		return choice{settings, true}, settings != nil
	}
	for i, each := range o.buttons {
		if each.hasState("checked") && !each.hasState("disabled") && each.Role != "radio" && !each.name.Has(lexicon.Necessary) {
			return choice{&o.buttons[i].Control, true}, true
		}
	}
	return choice{control: save}, true
}

// first is the first pressable control that passes the earliest test that any does.
func (o *overlay) first(tests ...test) *view.Control {
	for _, passes := range tests {
		for i, each := range o.buttons {
			if each.isPressable() && passes(each) && !each.costs() {
				return &o.buttons[i].Control
			}
		}
	}
	return nil
}

func (o *overlay) count(passes test) (count int) {
	for _, each := range o.buttons {
		if passes(each) {
			count++
		}
	}
	return count
}

func (o *overlay) noWayOut(accept bool) error {
	var offers strings.Builder
	offers.WriteString(lexicon.Caveat(o.language))
	for _, each := range o.buttons[:min(len(o.buttons), 8)] {
		offers.WriteString("\n  " + each.Label())
	}
	if o.unread {
		return fault.New("not_dismissed", "a banner is showing, and none of its buttons is known to put it away%s", &offers).WithHint("tabwire click REF")
	}
	if accept {
		return fault.New("not_dismissed", "the %s has no button that plainly accepts%s", o.name(), &offers).WithHint("tabwire click REF")
	}
	hint := "tabwire click REF"
	if _, err := o.choose(true); err == nil {
		hint = "tabwire dismiss --accept    # if you agree to it"
	}
	return fault.New("not_dismissed", "the %s has no way to decline or close it%s", o.name(), &offers).WithHint("%s", hint)
}
