package overlay

import (
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/phrase"
	"tabwire/refs/view"
)

// choice is what to press next.
type choice struct {
	control *view.Control // nil for Escape
	step    bool          // it only leads on, to settings or through them
}

// choose picks the press that declines, or else accepts if that is asked for. It never does the one for the other.
func (o *overlay) choose(accept bool) (choice, error) {
	tests := []test{closes, isNamed(postponeNames), isNamed(declineNames)}
	switch {
	case accept && o.consent:
		tests = []test{acceptsAll, acceptsCookies, isNamed(agreeNames)}
	case accept:
		tests = []test{isNamed(agreeNames), isNamed(confirmNames)}
	case o.consent:
		tests = []test{rejectsAll, rejectsCookies, keepsNecessary, isNamed(postponeNames)}
	}
	if control := o.first(tests...); control != nil {
		return choice{control: control}, nil
	}
	if accept {
		return choice{}, o.noWayOut(accept)
	}
	if o.consent {
		if chosen, ok := o.declineBySettings(); ok {
			return chosen, nil
		}
		// Some banners count being closed as a yes.
		if o.text.Has(closingConsents) {
			return choice{}, o.noWayOut(accept)
		}
		if control := o.first(closes); control != nil {
			return choice{control: control}, nil
		}
	}
	if o.Kind == "banner" {
		return choice{}, o.noWayOut(accept)
	}
	return choice{}, nil
}

// declineBySettings opens a banner's settings, switches off what is on there, and saves that.
func (o *overlay) declineBySettings() (choice, bool) {
	save := o.first(savesChoices)
	if save == nil {
		settings := o.first(opensSettings)
		return choice{settings, true}, settings != nil
	}
	for i, control := range o.controls {
		isOn := slices.Contains(control.States, "checked") && !slices.Contains(control.States, "disabled")
		if isOn && control.Role != "radio" && !phrase.Of(control.Name).Has(necessaryWords) {
			return choice{&o.controls[i], true}, true
		}
	}
	return choice{control: save}, true
}

// first is the first pressable control that passes the earliest test that any does.
func (o *overlay) first(tests ...test) *view.Control {
	for _, passes := range tests {
		for i, control := range o.controls {
			if name := phrase.Of(control.Name); isPressable(control, name) && passes(control, name) {
				return &o.controls[i]
			}
		}
	}
	return nil
}

func (o *overlay) noWayOut(accept bool) error {
	var offers strings.Builder
	for _, control := range o.controls[:min(len(o.controls), 8)] {
		offers.WriteString("\n  " + control.Label())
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
