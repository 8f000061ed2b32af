package fingerprint

import (
	"testing"

	"tabwire/refs/locator"
)

func TestChoose(t *testing.T) {
	near, at := []string{"City", "Cancel"}, []int{10, 10}
	button := func(name string) Fingerprint { return Fingerprint{Role: "button", Name: name, Near: near, At: at} }
	with := func(f Fingerprint, change func(*Fingerprint)) Fingerprint { change(&f); return f }
	id := func(name, id string) Fingerprint { return with(button(name), func(f *Fingerprint) { f.ID = id }) }
	testID := func(name, id string) Fingerprint { return with(button(name), func(f *Fingerprint) { f.TestID = id }) }
	under := func(name, section string) Fingerprint {
		return with(button(name), func(f *Fingerprint) { f.Section = section })
	}
	inRow := func(row ...string) Fingerprint { return with(button("Remove"), func(f *Fingerprint) { f.Row = row }) }
	english := func(f Fingerprint) Fingerprint { f.Lang = "en"; return f }
	german := func(f Fingerprint) Fingerprint { f.Lang, f.Near = "de", []string{"Stadt"}; return f }
	built := func(name, markup string) Fingerprint {
		return with(id(name, "main"), func(f *Fingerprint) { f.Markup = markup })
	}
	field := func(name string, change func(*Fingerprint)) Fingerprint {
		return with(Fingerprint{Role: "textbox", Name: name, Near: []string{name}}, change)
	}
	named := func(f *Fingerprint) { f.Field = "user" }
	hinted := func(f *Fingerprint) { f.Placeholder = "you@example.test" }
	counted := func(name, count string) Fingerprint {
		return with(button(name), func(f *Fingerprint) { f.Count = count })
	}
	twin := func(markup string) Fingerprint {
		return with(button("Add"), func(f *Fingerprint) { f.Repeated, f.Twins, f.Markup = true, true, markup })
	}
	type page = []Fingerprint
	const none = -1
	for name, each := range map[string]struct {
		recorded Fingerprint
		page     page
		want     int
	}{
		"reworded":                           {button("Sign in"), page{button("Sign up"), button("Log in")}, 1},
		"a count changed":                    {button("Inbox (3)"), page{button("Inbox (14)")}, 0},
		"translated, with its test id":       {testID("Save", "save"), page{testID("Speichern", "save")}, 0},
		"under another greeting":             {under("Refresh", "Welcome, Ada"), page{under("Refresh", "Welcome, Bob")}, 0},
		"its row moved":                      {inRow("Mug"), page{inRow("Mug XL", "$9"), inRow("Mug", "$7")}, 1},
		"translated, with its markup":        {english(built("Save", "0-a")), page{german(built("Löschen", "0-b")), german(built("Speichern", "0-a"))}, 1},
		"translated, with its id alone":      {english(built("Follow", "0-a")), page{german(built("Entfolgen", "0-b"))}, none},
		"translated, and built like another": {english(built("Save", "0-a")), page{german(built("Löschen", "0-a")), german(built("Speichern", "0-a"))}, none},
		"its markup, in the same language":   {english(built("Save", "0-a")), page{english(built("Frobnicate", "0-a"))}, none},
		"translated, in another row": {
			english(with(inRow("Blue mug"), func(f *Fingerprint) { f.Markup = "0-a" })),
			page{german(with(inRow("Red mug"), func(f *Fingerprint) { f.Markup = "0-a" }))}, none,
		},
		"a field by its name alone":         {field("User", named), page{field("Benutzer", named)}, 0},
		"a field by its placeholder":        {field("Contact", hinted), page{field("Reach me at", hinted)}, 0},
		"a badge changed":                   {counted("Issues 32", "32"), page{counted("Issues 4", "4")}, 0},
		"a badge went":                      {counted("Issues 32", "32"), page{button("Issues")}, 0},
		"a name guessed from another class": {button("edit"), page{with(button("view"), func(f *Fingerprint) { f.Guesses = []string{"view", "edit"} })}, 0},
		"its twin is left":                  {twin("0-a"), page{twin("0-b")}, none},
		"a number with another sign":        {button("#3"), page{button("3")}, none},
		"only its place":                    {button("Save"), page{button("Frobnicate")}, none},
		"another action with its test id":   {testID("Save", "primary"), page{testID("Delete", "primary")}, none},
		"its opposite with its id":          {id("Follow", "follow"), page{id("Unfollow", "follow")}, none},
		"a qualified form":                  {id("Save", "save"), page{id("Save draft", "save")}, none},
		"an id that names a place":          {id("Apples", "left"), page{id("Pears", "left")}, none},
		"an id that was passed on":          {id("Save", "save"), page{id("Frobnicate", "save")}, none},
		"a numbered test id":                {testID("bug", "label-1"), page{testID("api", "label-1")}, none},
		"another number":                    {button("Invoice 12"), page{button("Invoice 13")}, none},
		"another sign":                      {button("+"), page{button("-")}, none},
		"the only row is another":           {inRow("Blue mug"), page{inRow("Red mug")}, none},
		"deleting under another title":      {under("Delete", "Project Ada"), page{under("Delete", "Project Bob")}, none},
		"two alike":                         {button("Save"), page{button("Save changes"), button("Save now")}, none},
		"name and test id disagree":         {testID("Apples", "fruit"), page{testID("Pears", "fruit"), {Role: "button", Name: "Apples"}}, none},
		"an empty page":                     {button("Save"), nil, none},
	} {
		choice := Choose(each.recorded, each.page, false)
		if choice.Found != (each.want != none) || (choice.Found && choice.Index != each.want) || choice.Reason == "" {
			t.Errorf("%s: got %+v, want %d", name, choice, each.want)
		}
	}
}

func TestOutlineIgnoresOrderAndNamesWhatIsNew(t *testing.T) {
	outline := OutlineOf([]string{"heading Cart", "button Pay", "button Help"})
	if difference, score := outline.Compare([]string{"button Help", "heading Cart", "button Pay"}); difference != "" || score != 1 {
		t.Errorf("got %q, %v", difference, score)
	}
	const want = `new: textbox "Coupon"; gone: 1 of 3 headings and controls`
	if difference, score := outline.Compare([]string{"heading Cart", "button Pay", "textbox Coupon"}); difference != want || score != 0.5 {
		t.Errorf("got %q, %v", difference, score)
	}
}

func TestAControlThatOnlyItsTextToldApartIsNotReplacedByItsTwin(t *testing.T) {
	recorded := Fingerprint{Role: "combobox", Name: "triangle down", Section: "Repositories", Near: []string{"Starred", "Sort"}, Repeated: true}
	twin := Fingerprint{Role: "combobox", Name: "triangle down", Section: "Repositories", Near: []string{"Starred"}}
	for selector, want := range map[string]bool{
		`div.dropdown:has-exact-text("Filter")`: false, `role=combobox >> nth=0`: false, `section:has-exact-text("Repositories") >> div.dropdown`: true,
	} {
		target, _ := locator.Parse(selector)
		if choice := Choose(recorded.RecordedAs(target), []Fingerprint{twin}, true); choice.Found != want {
			t.Errorf("%s: %+v", selector, choice)
		}
	}
}
