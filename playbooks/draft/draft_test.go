package draft_test

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tabwire/internal/fault"
	"tabwire/playbooks/draft"
	"tabwire/playbooks/playbookstest"
)

func TestLayout(t *testing.T) {
	book := draft.Playbook{Name: "login"}
	book.Steps = []draft.Step{
		draft.NewStep("navigate", "url", "https://shop.test/login"),
		draft.NewStep("fill", "selector", "#pw", "value", book.SecretVar("password"), "fingerprint", json.RawMessage(`{"role":"textbox","nth":1}`)),
		{Comment: "left out:\nzoom"},
		draft.NewStep("navigate", "url", "https://shop.test.other/"),
	}
	book.Relativize()
	text, err := book.YAML()
	if want := `version: 1
name: login
base_url: https://shop.test
vars:
  password: {required: true, secret: true}
steps:
  - action: navigate
    url: /login
  - action: fill
    selector: '#pw'
    value: '{password}'
    fingerprint: {role: textbox, nth: 1}
  # left out:\nzoom
  - action: navigate
    url: https://shop.test.other/
`; string(text) != want {
		t.Errorf("got %v:\n%s", err, text)
	}
}

func TestAnyTextReadsBackAsItWas(t *testing.T) {
	library := playbookstest.Library(t)
	pieces := rapid.SampledFrom([]string{
		"{", "}", "{v}", "a", "007", "1e3", "null", "no", "<<", "- ", ": ", " #", `"`, "'", `\`, "\n", "\r", "\t", " ", "é", "🙂", "\u2028", "\u0085", "\ufeff", "\x1b",
	})
	for seed := range 500 {
		value := strings.Join(rapid.SliceOfN(pieces, 0, 6).Example(seed), "")
		book := draft.Playbook{Steps: []draft.Step{draft.NewStep("fill", "selector", "a", "value", value)}}
		text, _ := book.YAML()
		playbookstest.Write(t, "out.yaml", string(text))
		if loaded, err := library.Load("out.yaml"); err != nil || loaded.Steps[0].Args.Get("value") != value {
			t.Fatalf("%q was written as:\n%s\n%v", value, text, err)
		}
	}
}

func TestSaveNeverOverwritesUnasked(t *testing.T) {
	playbookstest.Library(t, "mine.yaml", "mine")
	if err := draft.Save("mine.yaml", nil, false); !fault.Is(err, "file_exists") {
		t.Errorf("got %v", err)
	}
}
