package report

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"tabwire/cdp"
	"tabwire/cdp/inflight"
	"tabwire/cdp/tab"
	"tabwire/refs"
	"tabwire/refs/view"
)

func TestEffectsAreWorded(t *testing.T) {
	failed := []inflight.FailedRequest{{Method: "POST", URL: "https://a.test/?token=abcdef123456", Status: 500}}
	for _, test := range []struct {
		effects tab.Effects
		want    string
	}{
		{tab.Effects{}, ""},
		{tab.Effects{Summary: inflight.Summary{Navigated: true, Status: 200}}, ""},
		{tab.Effects{Summary: inflight.Summary{Status: 404}}, "the page has HTTP status 404"},
		{tab.Effects{Summary: inflight.Summary{FailedRequests: failed}}, "failed request: POST https://a.test/?token=*** 500"},
		{tab.Effects{Dialogs: []tab.Dialog{{Type: "confirm", Message: "Sure?\nerror: no"}}}, `dismissed confirm "Sure?\nerror: no"`},
		{tab.Effects{NewTabs: []cdp.Target{{URL: "/a"}}}, "the page asked for a new tab, and none is open: /a"},
		{tab.Effects{Exceptions: strings.Fields("a b c d e")}, "uncaught \"a\"\nuncaught \"b\"\nuncaught \"c\"\nand 2 more like it"},
		{tab.Effects{FileChooser: true}, "it asks for a file: use tabwire upload on it"},
	} {
		if got := New(Action{}, refs.Outcome{Effects: test.effects}).Text(); got != test.want {
			t.Errorf("%q, want %q", got, test.want)
		}
	}
	if got := New(Action{GaveFiles: true}, refs.Outcome{Effects: tab.Effects{FileChooser: true}}); got.Text() != "" || got.Report.FileChooser {
		t.Errorf("a chooser that was answered is reported: %q", got.Text())
	}
}

func TestThePageFollowsTheAction(t *testing.T) {
	field := view.Control{Ref: 4, Role: "textbox", Value: "Ada"}
	changes := func(mark string, part view.Part) *view.View {
		return &view.View{Changes: true, Lines: []view.Line{{Mark: mark, Parts: []view.Part{part}}}}
	}
	for _, test := range []struct {
		name      string
		seen      *view.View
		err       error
		want      string
		unchanged bool
	}{
		{"a change", changes("+", view.Part{Text: "Saved"}), nil, "\n+ \"Saved\"", false},
		{"none", &view.View{Changes: true}, nil, "\nno change in the page", true},
		{"only what the action said", changes("~", view.Part{Control: field}), nil, "", false},
		{"no view", nil, errors.New("gone"), "\nthe page cannot be shown: gone", false},
	} {
		said := "filled " + field.String()
		built := New(Action{Said: said, Element: &refs.Element{Control: field}}, refs.Outcome{})
		if built.Show(test.seen, test.err); built.Text() != said+test.want || built.Report.Unchanged() != test.unchanged {
			t.Errorf("%s: %q, unchanged: %v", test.name, built.Text(), built.Report.Unchanged())
		}
	}
}

func TestOnlyWhatWasSeenHasKeys(t *testing.T) {
	for want, report := range map[string]Report{
		`{}`:                     {},
		`{"url":"u","title":""}`: At(cdp.Target{URL: "u"}),
		`{"auth_wall":false,"challenge":false,"blocked":false}`: {Interstitial: &Interstitial{}},
	} {
		if got, _ := json.Marshal(report); string(got) != want || report.NeedsPerson() {
			t.Errorf("%s, want %s", got, want)
		}
	}
}
