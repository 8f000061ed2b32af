package overlay

import (
	"slices"
	"strings"

	"tabwire/internal/lexicon"
	"tabwire/refs/view"
)

// button is a control of an overlay.
type button struct {
	view.Control
	markup
	name lexicon.Text
}

// markup is what a view does not show of a control.
type markup struct {
	Posts bool `json:"posts"`
	InRow bool `json:"inRow"`
}

// A test says whether a button is of one kind.
type test func(button) bool

func (b button) hasState(state string) bool { return slices.Contains(b.States, state) }

func (b button) isPressable() bool {
	unfolds := b.hasState("expanded") || b.hasState("collapsed")
	switch {
	case slices.Contains([]string{"checkbox", "radio", "switch", "tab", "textbox", "searchbox", "combobox", "scrollable"}, b.Role):
		return false
	case b.hasState("disabled"), unfolds && !b.name.Has(lexicon.Settings):
		return false
	}
	// A longer link is a pointer to a policy: "how to refuse cookies".
	return b.name.Words() <= 3 || (b.URL == "" && b.name.Words() <= 9)
}

func (b button) isSwitch() bool { return b.Role == "checkbox" || b.Role == "switch" }

// costs reports a button that is not one to press for somebody else, whatever else it says.
func (b button) costs() bool {
	return b.name.Without(lexicon.Reject).Has(lexicon.Pay, lexicon.Delete, lexicon.LogOut)
}

func isNamed(intents ...lexicon.Intent) test {
	return func(b button) bool { return b.name.Is(intents...) }
}

// isCross leaves out the cross in a row, which removes that row.
func (b button) isCross() bool {
	if strings.HasPrefix(b.Name, "~") {
		return !b.InRow && (lexicon.OfMarkup(b.Name).Has(lexicon.CloseIcon) || b.saysClose())
	}
	return !b.InRow && (b.name.String() == "x" || (b.name.Words() == 0 && strings.ContainsAny(b.Name, "×✕✖✗╳⨯"))) &&
		!lexicon.OfMarkup(b.Guess).Has(lexicon.Delete)
}

func (b button) saysClose() bool {
	return b.name.Has(lexicon.Close) && b.name.Without(lexicon.Close, lexicon.Popup).Words() == 0
}

func (b button) closes() bool { return b.isCross() || b.saysClose() }

func (b button) rejectsCookies() bool { return b.name.Has(lexicon.Reject) || b.name.Is(lexicon.No) }

func (b button) rejectsAll() bool { return b.rejectsCookies() && b.name.Has(lexicon.All) }

func (b button) keepsNecessary() bool {
	// The "I" of "I accept" is the "and" of Polish.
	addsMore := b.name.Without(lexicon.OK).Has(lexicon.All, lexicon.And, lexicon.Not) || strings.ContainsAny(b.Name, "&+")
	return b.name.Has(lexicon.Necessary) && !addsMore && b.name.Has(lexicon.Only, lexicon.Accept, lexicon.GoOn)
}

// goesWithout leaves out "Continue without ads", which costs money.
func (b button) goesWithout() bool {
	return b.name.Has(lexicon.Without) && !b.name.Has(lexicon.Accept) &&
		(b.name.Has(lexicon.Cookies, lexicon.Consent) || b.name.Without(lexicon.Without, lexicon.GoOn).Words() == 0)
}

func (b button) acceptsCookies() bool {
	return b.name.Has(lexicon.Accept) && !b.name.Has(lexicon.Selection, lexicon.Without) && !b.name.Starts(lexicon.Not) &&
		!b.rejectsCookies() && !b.keepsNecessary()
}

func (b button) acceptsAll() bool { return b.acceptsCookies() && b.name.Has(lexicon.All) }

func (b button) savesChoices() bool {
	return !b.name.Has(lexicon.All) && (b.name.Has(lexicon.Save) || (b.name.Has(lexicon.Selection) && b.name.Has(lexicon.Accept, lexicon.GoOn)))
}

func (b button) opensSettings() bool {
	return b.URL == "" && b.name.Has(lexicon.Settings) && !b.name.Has(lexicon.Accept)
}
