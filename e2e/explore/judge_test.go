package explore

import (
	"slices"
	"strings"
	"testing"

	"tabwire/e2e/harness"
)

// finding is a way in which tabwire was wrong.
type finding string

const (
	none          finding = ""
	falseSuccess  finding = "false success"
	falseFailure  finding = "false failure"
	notDone       finding = "failed where the app was willing"
	falseNoChange finding = `false "no change"`
	unsaid        finding = "message not printed"
	crashed       finding = "page crashed"
	noRef         finding = "control without a ref"
)

// trial is one action, with the app's controls before and after it.
type trial struct {
	task
	harness.Outcome
	behaviour     behaviour
	at            int // which control was meant
	before, after []control
}

// reached reports whether the app holds what was asked for, and nothing else has changed.
func (t trial) reached() bool { return t.holds(t.want) }

func (t trial) holds(value any) bool {
	for i, now := range t.after {
		want := t.before[i].Saved
		if i == t.at {
			want = value
		}
		if canonical(now.Kind, now.Saved) != canonical(now.Kind, want) {
			return false
		}
	}
	return true
}

func canonical(kind string, value any) string {
	if slices.Contains([]string{"choices", "checkboxes", "additions"}, kind) {
		return encode(slices.Sorted(slices.Values(namesIn(value))))
	}
	return encode(value)
}

func (t trial) judge() finding {
	was, now := t.before[t.at], t.after[t.at]
	// A click promises only to arrive, so an app that refuses it leaves its exit status 0.
	done := t.reached() || t.args[0] == "click" && t.behaviour.refuses() && t.holds(was.Saved)
	switch {
	case t.Exit == 0 && !done:
		return falseSuccess
	case t.Exit != 0 && done, t.Exit > 1:
		return falseFailure
	case t.Exit != 0 && (!t.behaviour.refuses() || !t.holds(was.Saved)):
		return notDone
	case strings.Contains(t.Stdout, "no change in the page") && encode(t.before) != encode(t.after):
		return falseNoChange
	case t.Exit == 0 && now.Message != was.Message && !strings.Contains(t.Stdout, now.Message):
		return unsaid
	}
	return none
}

func TestJudge(t *testing.T) {
	const unchanged = "no change in the page"
	for _, c := range []struct {
		verb, answer, stdout  string
		exit                  int
		saved, other, message string
		want                  finding
	}{
		{"fill", "accept", "", 0, "new", "", "", none},
		{"fill", "accept", "", 0, "old", "", "", falseSuccess},
		{"fill", "accept", "", 0, "new", "harmed", "", falseSuccess},
		{"fill", "accept", "", 1, "new", "", "", falseFailure},
		{"fill", "accept", "", 1, "old", "", "", notDone},
		{"fill", "refuse", "", 1, "old", "", "No", none},
		{"fill", "refuse", "", 1, "old", "harmed", "No", notDone},
		{"fill", "revert", "", 0, "old", "", "", falseSuccess},
		{"fill", "complain", "", 0, "new", "", "No", unsaid},
		{"click", "accept", "", 0, "old", "", "", falseSuccess},
		{"click", "revert", unchanged, 0, "old", "", "", none},
		{"click", "refuse", unchanged, 0, "old", "", "No", falseNoChange},
	} {
		got := trial{
			task: task{[]string{c.verb}, "new"}, Outcome: harness.Outcome{Stdout: c.stdout, Exit: c.exit}, behaviour: behaviour{Answer: c.answer},
			before: []control{{Saved: "old"}, {Saved: ""}}, after: []control{{Saved: c.saved, Message: c.message}, {Saved: c.other}},
		}.judge()
		if got != c.want {
			t.Errorf("%+v is judged %q", c, got)
		}
	}
}
