package chores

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

// A test says whether a control, which has this name, is of one kind.
type test func(control view.Control, name phrase.Text) bool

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

func isPressable(control view.Control, name phrase.Text) bool {
	unfolds := slices.Contains(control.States, "expanded") || slices.Contains(control.States, "collapsed")
	switch {
	case slices.Contains([]string{"checkbox", "radio", "switch", "tab", "textbox", "combobox", "scrollable"}, control.Role):
		return false
	case slices.Contains(control.States, "disabled"), unfolds && !name.Has(settingsWords), name.Has(paymentWords):
		return false
	}
	// A longer link is a pointer to a policy: "how to refuse cookies".
	return name.Words() <= 3 || (control.URL == "" && name.Words() <= 9)
}

// asksConsent tells a cookie banner from a bar or form that only links to a policy.
func (o *overlay) asksConsent() bool {
	if !o.Named && !o.text.Has(consentWords) {
		return false
	}
	asksMore := slices.ContainsFunc(o.controls, func(control view.Control) bool { return control.Role == "textbox" })
	return !asksMore && o.first(rejectsCookies, keepsNecessary, acceptsCookies, isNamed(agreeNames), savesChoices, closes) != nil
}

// isDismissible leaves out the pinned boxes that are part of the page, such as toolbars.
func (o *overlay) isDismissible() bool {
	const fewControls = 6
	return o.consent || o.Kind != "banner" || (len(o.controls) <= fewControls && o.first(closes, isNamed(noThanksNames)) != nil)
}

func (o *overlay) noWayOut(accept bool) error {
	var offers strings.Builder
	for _, control := range o.controls[:min(len(o.controls), 8)] {
		offers.WriteString("\n  " + control.Label())
	}
	if accept {
		return fault.Failed("not_dismissed", "the %s has no button that plainly accepts%s", o.name(), &offers).WithHint("tabwire click REF")
	}
	hint := "tabwire click REF"
	if _, err := o.choose(true); err == nil {
		hint = "tabwire dismiss --accept    # if you agree to it"
	}
	return fault.Failed("not_dismissed", "the %s has no way to decline or close it%s", o.name(), &offers).WithHint("%s", hint)
}

// isNamed wants the whole name to match, since "Cancel subscription" is no "Cancel".
func isNamed(names phrase.List) test {
	return func(_ view.Control, name phrase.Text) bool { return name.Is(names) }
}

func closes(control view.Control, name phrase.Text) bool {
	if guess, guessed := strings.CutPrefix(control.Name, "~"); guessed {
		return phrase.Of(guess).Has("close|dismiss|times|xmark")
	}
	first, rest, _ := strings.Cut(string(name), " ")
	cross := name == "" && strings.ContainsAny(control.Name, "×✕✖✗╳⨯")
	return cross || name.Is("x|"+closeNames) || (phrase.Text(first).Is(closeNames) && phrase.Text(rest).Is(overlayNames))
}

func rejectsCookies(_ view.Control, name phrase.Text) bool {
	return name.Has(rejectWords) || name.Is(declineNames)
}

func rejectsAll(control view.Control, name phrase.Text) bool {
	return rejectsCookies(control, name) && name.Has(allWords)
}

func keepsNecessary(_ view.Control, name phrase.Text) bool {
	return name.Has(necessaryWords) && !name.Has(allWords+"|"+andWords) && (name.Has(onlyWords) || name.Has(acceptWords))
}

func acceptsCookies(control view.Control, name phrase.Text) bool {
	return name.Has(acceptWords) && !rejectsCookies(control, name) && !keepsNecessary(control, name) && !name.Has(selectionWords)
}

func acceptsAll(control view.Control, name phrase.Text) bool {
	return acceptsCookies(control, name) && name.Has(allWords)
}

func savesChoices(_ view.Control, name phrase.Text) bool {
	return !name.Has(allWords) && (name.Has(saveWords) || (name.Has(selectionWords) && name.Has(acceptWords+"|"+confirmNames)))
}

func opensSettings(control view.Control, name phrase.Text) bool {
	return control.URL == "" && name.Has(settingsWords) && !name.Has(acceptWords)
}
