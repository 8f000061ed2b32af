package forms

import (
	"cmp"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
)

// shownLength bounds a value in a message.
const shownLength = 200

// wrongKind refuses a verb that does not fit the field, and names the one that does.
func (f *field) wrongKind(code, problem string) error {
	hint := "tabwire snapshot    # shows the fields"
	switch f.Kind {
	case kindText, kindPreset, kindRich, kindCode, kindTerminal, kindStepper, kindSegments:
		hint = "tabwire fill " + f.Ref.String() + " VALUE"
	case kindToggle, kindRadio:
		hint = "tabwire check " + f.Ref.String()
	case kindRadios, kindCheckboxes, kindSelect, kindList, kindDropdown:
		hint = "tabwire select " + f.Ref.String() + " OPTION"
	case kindCalendar:
		hint = "tabwire select " + f.Ref.String() + " YYYY-MM-DD"
	case kindFile:
		hint = "tabwire upload " + f.Ref.String() + " FILE"
	}
	return fault.New(code, "%s %s", f.Label(), problem).WithHint("%s", hint)
}

// locked refuses a field that a person could not change. The page may yet unlock it.
func (f *field) locked() error {
	switch {
	case f.Disabled:
		return refs.NotYet(fault.New("disabled", "%s is disabled", f.Label()).
			WithHint("tabwire snapshot    # something else on the page may have to come first"))
	case f.ReadOnly && f.is(kindText) && (f.HasCalendar || f.Suggests):
		return fault.New("readonly", "%s is read-only", f.Label()).
			WithHint("tabwire select %s VALUE    # picks an option, or a date written YYYY-MM-DD", f.Ref)
	case f.ReadOnly:
		return refs.NotYet(fault.New("readonly", "%s is read-only", f.Label()).
			WithHint("tabwire snapshot    # another control may unlock or set it"))
	}
	return nil
}

// badValue refuses a value that the field cannot hold, before it is touched.
func (f *field) badValue(problem, hint string) error {
	return fault.New("bad_value", "%s %s", f.Label(), problem).WithHint("%s", hint)
}

// rejected reports a value that the page did not keep.
func (f *field) rejected(got string) error { return f.rejectedAndUndone(got, false) }

// rejectedAndUndone also says so if the earlier value is back.
func (f *field) rejectedAndUndone(got string, undone bool) error {
	if f.redrawn && f.is(kindText, kindRich) {
		// The server may have used the value, or refused it.
		return f.unconfirmed("the page was then replaced by one where it is " + f.shown(got))
	}
	aftermath := ""
	if undone {
		aftermath = "; it is as it was before"
	}
	return fault.New("value_rejected", "%s did not keep the value: it became %s%s", f.Label(), f.shown(got), aftermath).
		WithHint("check which characters, format and length the field accepts")
}

// unconfirmed reports input whose outcome could not be read back.
func (f *field) unconfirmed(why string) error {
	return fault.New("unconfirmed", "%s %s, but %s, so what it holds is not known", f.Label(), cmp.Or(f.sent, "got the input"), why).
		WithHint("tabwire snapshot    # look before you send it again")
}

// shown quotes a field's text for a message, unless it is secret.
func (f *field) shown(value string) string {
	switch {
	case value == "":
		return "empty"
	case f.Secret:
		return "something else"
	}
	return quote.Text(quote.Clip(value, shownLength))
}
