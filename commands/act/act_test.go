package act

import (
	"slices"
	"strings"
	"testing"

	"tabwire/cdp/inflight"
	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/commands/verb/verbtest"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/record"
	"tabwire/playbooks/replay"
	"tabwire/refs"
	"tabwire/refs/interstitial"
	"tabwire/refs/view"
)

func TestAStepIsJudgedByItsAnswers(t *testing.T) {
	for _, test := range []struct {
		expected []string
		writes   []int
		page     int
		want     string
		refused  int
	}{
		{nil, []int{200, 303}, 200, "", 0},
		{nil, []int{200, 409}, 0, "http_status", 409},
		{nil, []int{0}, 0, "write_unanswered", 0},
		{nil, nil, 500, "http_status", 500},
		{[]string{"409", "0"}, []int{409, 0, 200}, 409, "", 0},
		{[]string{"409"}, []int{401}, 0, "http_status", 401},
	} {
		step := &verb.Step{Call: replay.Call{Values: playbooks.Values{record.ExpectStatusKey: test.expected}}}
		var sent []inflight.Write
		for _, status := range test.writes {
			sent = append(sent, inflight.Write{Method: "POST", URL: "https://a.test/", Status: status})
		}
		if err := checkAnswers(step, sent, test.page); verbtest.Code(err) != test.want || step.RefusedWith != test.refused {
			t.Errorf("%+v: %v, refused with %d", test, err, step.RefusedWith)
		}
	}
}

func TestAWriteThatThePageLeftCountsIfItWasTheActionsPurpose(t *testing.T) {
	left, saved := inflight.Write{Left: true}, inflight.Write{Status: 200}
	for _, test := range []struct {
		role       string
		sent, want []inflight.Write
	}{
		{"button", []inflight.Write{left}, []inflight.Write{left}},
		{"button", []inflight.Write{saved, left}, []inflight.Write{saved}},
		{"link", []inflight.Write{left}, nil},
	} {
		if got := withoutBeacons(test.sent, Result{Element: &refs.Element{Control: view.Control{Role: test.role}}}); !slices.Equal(got, test.want) {
			t.Errorf("a %s keeps %+v", test.role, got)
		}
	}
}

func TestAQuestionWithoutAnAnswerFailsTheCommand(t *testing.T) {
	for _, test := range []struct {
		flag   string
		dialog tab.Dialog
		hint   string
	}{
		{"", tab.Dialog{Type: "alert"}, ""},
		{"", tab.Dialog{Type: "confirm"}, "repeat the command with --dialog accept"},
		{"", tab.Dialog{Type: "prompt"}, "repeat the command with --dialog-text TEXT"},
		{"dismiss", tab.Dialog{Type: "confirm", Planned: true}, ""},
	} {
		env := verbtest.NewProcess(t, nil).Env(t, verb.Invocation{Options: verb.Options{Dialog: test.flag}})
		planAnswer(env)
		hint := ""
		if err := settleDialogs(t.Context(), env, []tab.Dialog{test.dialog}); err != nil {
			hint = fault.From(err).Hint
		}
		if hint != test.hint {
			t.Errorf("%+v: %q", test, hint)
		}
	}
}

func TestAnInterstitialsHintHasNoQuery(t *testing.T) {
	for kind, want := range map[interstitial.Kind]string{
		{Login: true}: "login wall", {Login: true, Challenge: true}: "login wall", {Challenge: true}: "bot challenge", {Blocked: true}: "blocked",
	} {
		if name, hint := interstitialWords(kind, "https://a.test/in?token=1"); name != want || strings.Contains(hint, "token") {
			t.Errorf("%+v: %s, %s", kind, name, hint)
		}
	}
}
