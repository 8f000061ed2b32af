package view

import (
	"strings"
	"testing"
)

func buttons(first Ref, count int) (lines []Line) {
	for i := range count {
		lines = append(lines, Line{Index: i + 1, Parts: []Part{text("Row"), control(first+Ref(i), "button", "Go")}})
	}
	return lines
}

func TestElementsNameTheirRows(t *testing.T) {
	guessed := Part{Control: Control{Ref: 1, Role: "button", Guess: "remove"}}
	elements := (&View{Lines: []Line{line(guessed, text("Mug"))}}).Elements()
	if len(elements) != 1 || elements[0].Name != "~remove" || elements[0].LabelInRow() != `e1 button ~remove in "Mug"` {
		t.Errorf("%+v", elements)
	}
}

func TestTrimmingSaysWhatItCut(t *testing.T) {
	const lineSize = len(`"Row" e1 button "Go"`) + 1
	page := &View{Lines: buttons(1, 5)}
	if page.Trim(2 * lineSize); len(page.Lines) != 2 || page.Omitted != (Omitted{After: 3, Controls: 3, From: 3}) {
		t.Errorf("%d lines are left, and omitted is %+v", len(page.Lines), page.Omitted)
	}

	framed := &View{Lines: append([]Line{{Kind: "frame", Opens: true, Frame: "f"}}, buttons(1, 2)...)}
	framed.Embed("f", &View{Title: "Ad", Lines: buttons(3, 5)})
	framed.Trim(4 * lineSize)
	const want = `
frame "Ad":
 "Row" e3 button "Go"
"Row" e1 button "Go"
"Row" e2 button "Go"
(not shown: 0 lines above, 0 below, 4 more controls in all: snapshot --find TEXT or --all)`
	if got := framed.Text(""); got != want {
		t.Errorf("the frame did not give way first:%s", got)
	}
}

func TestOnlyChangesThatWereSaidAreForgotten(t *testing.T) {
	said := Control{Ref: 1, Role: "textbox", Value: "a"}
	other := Control{Ref: 1, Role: "textbox", Value: "b"}
	for _, test := range []struct {
		line Line
		kept int
	}{
		{Line{Mark: "~", Parts: []Part{{Control: said}}}, 0},
		{Line{Mark: "~", Parts: []Part{{Control: other}}}, 1},
		{Line{Mark: "~", Parts: []Part{{Control: said}, text("Too short")}}, 1},
		{Line{Mark: "+", Parts: []Part{{Control: said}}}, 1},
	} {
		changes := &View{Changes: true, Lines: []Line{test.line}}
		if changes.Forget([]Control{said}); len(changes.Lines) != test.kept {
			t.Errorf("%s: %d lines are kept", test.line, len(changes.Lines))
		}
	}
}

func TestAMenuIsFoldedOnceItIsKnown(t *testing.T) {
	page := func(url string, first Ref, names string) *View {
		return &View{URL: url, Lines: []Line{{Kind: "nav", Opens: true}, {Depth: 1, Parts: series(first, "link", strings.Fields(names)...)}}}
	}
	known := page("https://a.test/", 1, "A B C D").NoteBoilerplate(Boilerplate{}, true)
	for _, test := range []struct {
		view *View
		want string
	}{
		{page("https://a.test/2", 1, "A B C D"), "nav: as before, e1-e4"},
		{page("https://a.test/2", 11, "A B C D"), "nav: as before, with e1-e4 now e11-e14"},
		{page("https://a.test/2", 1, "A B C E"), `e4 "E"`},
		{page("https://b.test/", 1, "A B C D"), `e4 "D"`},
	} {
		if test.view.NoteBoilerplate(known, true); !strings.HasSuffix(test.view.Text(""), test.want) {
			t.Errorf("%s\nwant it to end in %s", test.view.Text(""), test.want)
		}
	}
}
