package record

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tabwire/playbooks"
	"tabwire/playbooks/draft"
	"tabwire/playbooks/vars"
)

// The keys by which a step says what its action is to send, and what answers it may get.
const (
	ExpectStatusKey = "expect_status"
	ExpectWriteKey  = "expect_write"
)

// isSubmit reports an action that sends what was entered, or changes something on the site.
func (e Entry) isSubmit(next Entry) bool {
	role, kind := "", ""
	if e.Fingerprint != nil && (e.Fingerprint.IsControl() || e.Fingerprint.Type != "") {
		role, kind = e.Fingerprint.Role, e.Fingerprint.Type
	}
	switch {
	case !e.Traits.Has(playbooks.Clicks):
		return Submits(e.Traits, e.Args)
	case role == "link" && e.moved():
		return false
	case kind == "submit" || e.Wrote:
		return true
	}
	// A button that only opens a menu or a calendar is followed by a click in that.
	return e.AfterInput && (role == "" || role == "button" || role == "link") && (e.moved() || !next.Traits.Has(playbooks.Clicks))
}

// expectAnswers has a step ask for what the site did when it was recorded.
func (g *generator) expectAnswers(step *draft.Step, entry, next Entry) {
	if key := g.describe(entry.Action).Key(ExpectWriteKey); key == nil {
		return
	}
	if entry.Wrote && entry.isSubmit(next) {
		step.Set(ExpectWriteKey, true)
	}
	if len(entry.Refused) > 0 {
		step.Set(ExpectStatusKey, entry.Refused)
		g.remark(step, entry, "was refused by the site, or did not wait for its answer, so its step allows that")
	}
}

// inferChecks asserts what an action was seen to bring about, as far as the person did not go on to check that.
// Each check was false before the action. It reports whether there is one.
func (g *generator) inferChecks(entry Entry, tab *tabState, before string, next Entry) bool {
	if entry.Traits.Has(playbooks.Waits | playbooks.Reloads) {
		return false
	}
	var own map[string]any
	if next.Traits.Has(playbooks.Checks) {
		own = next.Args
	}
	submits, check := entry.isSubmit(next), draft.Step{Action: "assert"}
	address, moved := draft.CheckURL(before, entry.URL)
	if moved = moved && entry.moved() && (submits || (address.Named && address.Name == "url")); moved && own[address.Name] != address.Value {
		check.Set(address.Name, address.Value)
	}
	// What the page shows while the person has yet to wait for it may be passing.
	waitsForPage := next.Traits.Has(playbooks.Waits) && (own["text"] != nil || (own["selector"] != nil && !playbooks.IsPause(next.text("selector"))))
	needsText := submits && (!moved || !address.Named) && !waitsForPage
	// A page such as / is shown to strangers too, with much the same text.
	loggedIn := needsText && entry.LoggedIn && entry.moved()
	switch {
	case loggedIn:
		g.append(tab, draft.NewStep("auth check"))
	case entry.Confirmation != "" && (own["text"] == nil || (!waitsForPage && !strings.Contains(next.text("text"), entry.Confirmation))):
		check.Set("text", entry.Confirmation)
	case needsText && entry.Shown != "":
		check.Set("text", entry.Shown)
	case needsText && entry.Echo != "":
		// Unlike text, a search passes over the field that it was typed into.
		g.appendCheck(tab, entry, draft.NewStep("assert", "selector", EchoSelector(entry.Echo)))
		moved = true
	}
	if len(check.Keys) > 0 {
		g.appendCheck(tab, entry, check)
	}
	gone := submits && entry.Gone != ""
	if gone {
		g.appendCheck(tab, entry, draft.NewStep("assert", "selector", entry.Gone, "state", "hidden"))
	}
	return moved || gone || loggedIn || len(check.Keys) > 0 || own != nil
}

// EchoSelector finds a value where a page shows it as text.
func EchoSelector(value string) string {
	bound, _ := vars.Scope{"v": {Value: value}}.Expand(vars.Parse("text={v}"), vars.Selector) // No value is refused here.
	return vars.Text(bound.Value)
}

func (g *generator) appendCheck(tab *tabState, entry Entry, check draft.Step) {
	for i, key := range check.Keys {
		if text, isText := key.Value.(string); isText {
			check.Keys[i].Value = g.withVariables(Entry{}, *g.describe(check.Action).Key(key.Name), text)
		}
	}
	if frame := entry.Args["frame"]; frame != nil && !entry.Navigated {
		check.Set("frame", frame)
		if entry.Args["first"] != nil {
			check.Set("first", true)
		}
	}
	g.append(tab, check)
}

// remark tells the user something about a step, both in the file and when it is written.
func (g *generator) remark(step *draft.Step, entry Entry, what string) {
	said := entry.called() + " " + what
	step.Comment, g.remarks = cmp.Or(step.Comment, said), append(g.remarks, said)
}

func (e Entry) called() string { return "action " + strconv.Itoa(e.Number) + " (" + e.Action + ")" }

func nextDone(later []Entry) Entry {
	if at := slices.IndexFunc(later, func(each Entry) bool { return each.OK }); at >= 0 {
		return later[at]
	}
	return Entry{}
}
