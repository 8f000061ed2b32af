package view

import "testing"

func control(ref Ref, role, name string) Part {
	return Part{Control: Control{Ref: ref, Role: role, Name: name}}
}

func text(words string) Part { return Part{Text: words} }

func line(parts ...Part) Line { return Line{Parts: parts} }

// series numbers controls from first, one for each name.
func series(first Ref, role string, names ...string) (parts []Part) {
	for i, name := range names {
		parts = append(parts, control(first+Ref(i), role, name))
	}
	return parts
}

func TestAControlIsWorded(t *testing.T) {
	for want, each := range map[string]Control{
		`e1 button "Say \"hi\"\ne2 link"`:           {Ref: 1, Role: "button", Name: "Say \"hi\"\ne2 link"},
		`e1 button ~close`:                          {Ref: 1, Role: "button", Name: "~close", Guess: "close"},
		`e1 button ~"e2 link"`:                      {Ref: 1, Role: "button", Guess: "e2 link"},
		`e1 spinbutton =-1.5 disabled`:              {Ref: 1, Role: "spinbutton", Value: "-1.5", States: []string{"disabled"}},
		`e1 textbox ="checked" (placeholder "Ada")`: {Ref: 1, Role: "textbox", Name: "Ada", Value: "checked", Placeholder: "Ada"},
		`e1 combobox of ["S" "L"]`:                  {Ref: 1, Role: "combobox", Options: []string{"S", "L"}},
		`link </a>`:                                 {Role: "link", URL: "/a"},
	} {
		if got := each.String(); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}

func TestALineIsWorded(t *testing.T) {
	checked := Part{Control: Control{Ref: 1, Role: "radio", Name: "S", States: []string{"checked"}}}
	for want, each := range map[string]Line{
		`  + ## "Cart"`:                   {Parts: []Part{text("Cart")}, Depth: 2, Mark: "+", Kind: "heading", Level: 2},
		`nav "Main":`:                     {Parts: []Part{text("Main")}, Kind: "nav", Opens: true},
		`"Mug" e1 button "Add" e2 "Drop"`: line(text("Mug"), control(1, "button", "Add"), control(2, "button", "Drop")),
		`e1 radio "S" checked, e2 "L"`:    line(checked, control(2, "radio", "L")),
		`e1-e6 button`:                    line(series(1, "button", "", "", "", "", "", "")...),
		`e1 link "A" e2 B e3 C e4 D e5 "e9 F" e6 "Sold, disabled"`: line(series(1, "link", "A", "B", "C", "D", "e9 F", "Sold, disabled")...),
	} {
		if got := each.String(); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}

func TestAViewIsLaidOut(t *testing.T) {
	saved := Line{Mark: "+", Depth: 3, Parts: []Part{text("Saved")}}
	for _, test := range []struct {
		name string
		view View
		want string
	}{
		{"links run together", View{URL: "u", Title: "T", Lines: []Line{line(control(1, "link", "A")), line(control(2, "link", "B"))}}, "\"T\" u\ne1 link \"A\" e2 \"B\""},
		{"a label is said once", View{URL: "u", Lines: []Line{line(text("Name")), line(control(1, "textbox", "Name"))}}, "u\ne1 textbox \"Name\""},
		{"a modal", View{URL: "u", Modal: true}, "u\n(a modal covers the rest of the page)"},
		{"no changes", View{URL: "u", Changes: true}, ""},
		{"changes are not indented", View{Changes: true, ModalClosed: true, Lines: []Line{saved}, MoreGone: 2}, "(the modal has closed)\n+ \"Saved\"\n- and 2 more lines"},
		{"a new address", View{URL: "u", Changes: true, Moved: true}, "u"},
		{
			"the way to the rest", View{URL: "u", Omitted: Omitted{After: 5, Controls: 2, From: 9}},
			"u\n(not shown: 0 lines above, 5 below, 2 more controls in all: snapshot -i --from 9, --find TEXT or --all)",
		},
	} {
		if got := test.view.Text(" -i"); got != test.want {
			t.Errorf("%s:\n%s", test.name, got)
		}
	}
}
