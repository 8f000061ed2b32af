package login

import (
	"slices"
	"strings"

	"tabwire/internal/lexicon"
)

// Form is where a page takes a login, as refs. 0 stands for none.
type Form struct {
	User, Password int
	// Code is the field for a one-time code, or the first of its boxes. It may be a guess: see Signs.SecondStep.
	Code int
	// Submit sends the field that has focus, if that is in no form and so may ignore Enter.
	Submit int
}

// Form picks the fields.
func (s Sight) Form() Form {
	code, _ := s.codeField()
	return Form{User: s.userField().ref(), Password: s.passwordField().ref(), Code: code.ref(), Submit: s.submitButton()}
}

func (f *Field) ref() int {
	if f == nil {
		return 0
	}
	return f.Ref
}

func (f Field) completes(token string) bool {
	return slices.Contains(strings.Fields(strings.ToLower(f.Autocomplete)), token)
}

func (f Field) isNamed(intent lexicon.Intent) bool {
	return lexicon.OfMarkup(f.Name + " " + f.ID).Has(intent)
}

func (f Field) isPassword() bool { return f.Type == "password" }

func (f Field) takesName() bool {
	return (f.Type == "text" || f.Type == "email" || f.Type == "tel") && f.MaxLength != 1 && !f.isNamed(lexicon.SearchField)
}

func (f Field) namesUser() bool {
	return f.takesName() && (f.completes("username") || f.completes("email") || f.Type == "email" || f.isNamed(lexicon.UserField))
}

// first is the first field for a person that passes the earliest test that any does.
func (s Sight) first(tests ...func(Field) bool) *Field {
	for _, passes := range tests {
		if at := slices.IndexFunc(s.Fields, func(f Field) bool { return !f.Decoy && passes(f) }); at >= 0 {
			return &s.Fields[at]
		}
	}
	return nil
}

func (s Sight) count(passes func(Field) bool) (count int) {
	for _, field := range s.Fields {
		if !field.Decoy && passes(field) {
			count++
		}
	}
	return count
}

// OtherFields counts those that take no password.
func (s Sight) OtherFields() int { return s.count(func(f Field) bool { return !f.isPassword() }) }

// AsksIdentity reports whether a field is for a user's name or a one-time code.
func (s Sight) AsksIdentity() bool {
	_, declared := s.codeField()
	return declared || s.first(Field.namesUser) != nil
}

// passwordField takes an existing password. A form that asks twice, or for a new one, signs up or changes it.
func (s Sight) passwordField() *Field {
	alone := func(f Field) bool {
		return f.isPassword() && s.count(func(other Field) bool { return other.isPassword() && other.Form == f.Form }) == 1
	}
	return s.first(
		func(f Field) bool { return alone(f) && !f.completes("new-password") },
		// Some login pages say so only to keep autofill away.
		func(f Field) bool { return alone(f) && pathWords(s.URL).Has(lexicon.LoginPath) },
	)
}

func (s Sight) userField() *Field {
	password := s.passwordField()
	beside := func(f Field) bool {
		return password != nil && password.Form != 0 && f.Form == password.Form && f.takesName()
	}
	return s.first(func(f Field) bool { return beside(f) && f.completes("username") }, beside, Field.namesUser, Field.takesName)
}

// codeField is declared if its own markup says what it is for. Any other may as well take a voucher or a postcode.
func (s Sight) codeField() (field *Field, declared bool) {
	const fewestBoxes = 4
	isBox := func(f Field) bool { return f.MaxLength == 1 }
	if field = s.first(
		func(f Field) bool { return f.completes("one-time-code") },
		func(f Field) bool { return f.isNamed(lexicon.CodeField) && !f.isPassword() },
		func(f Field) bool { return isBox(f) && s.count(isBox) >= fewestBoxes },
	); field != nil {
		return field, true
	}
	return s.first(
		func(f Field) bool { return f.isNamed(lexicon.AnyCodeField) && !f.isPassword() },
		func(f Field) bool { return f.Numeric && s.first(Field.isPassword) == nil },
	), false
}

func (s Sight) submitButton() int {
	if slices.ContainsFunc(s.Fields, func(f Field) bool { return f.Focused && f.Form != 0 }) {
		return 0
	}
	for _, control := range s.Controls {
		name := lexicon.Of(control.Name)
		goesOn := control.Submits || name.Has(lexicon.LogIn, lexicon.Next, lexicon.GoOn, lexicon.Verify)
		if control.AfterFocus && goesOn && !name.Has(lexicon.SingleSignOn, lexicon.Delete, lexicon.Pay, lexicon.LogOut) {
			return control.Ref
		}
	}
	return 0
}
