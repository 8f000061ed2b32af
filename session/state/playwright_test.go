package state_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tabwire/session/state"
)

func importText(t *testing.T, text string) (*state.Login, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "state.json")
	succeed(t, os.WriteFile(path, []byte(text), 0o600))
	return newStore(t).Import(t.Context(), path)
}

func exportText(t *testing.T, login *state.Login) (text string, leftOut []string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "state.json")
	leftOut = must(state.ExportPlaywright(t.Context(), login, path))
	return string(must(os.ReadFile(path))), leftOut
}

func TestStorageStateComesBackUnchanged(t *testing.T) {
	clean := string(must(os.ReadFile("testdata/playwright.json")))
	for name, text := range map[string]string{
		"clean":   clean,
		"notepad": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"utf-16":  must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"case":    strings.NewReplacer(`"Lax"`, `"lax"`, `"cookies"`, `"Cookies"`, `"origin": "https://app.test`, `"origin": "https://App.test/`).Replace(clean),
	} {
		login := must(importText(t, text))
		if got := login.OriginNames(); !slices.Equal(got, []string{"https://app.test", "https://id.test"}) {
			t.Errorf("%s: origins %v", name, got)
		}
		exported, leftOut := exportText(t, login)
		var got, want any
		succeed(t, json.Unmarshal([]byte(exported), &got))
		succeed(t, json.Unmarshal([]byte(clean), &want))
		if !reflect.DeepEqual(got, want) || leftOut != nil {
			t.Errorf("%s: left out %v of %s", name, leftOut, exported)
		}
	}
}

func TestWhatPlaywrightCannotHoldIsReported(t *testing.T) {
	login := must(importText(t, `{"origins":[{"origin":"https://app.test","sessionStorage":[{"name":"a","value":"b"}],
		"indexedDB":[{"name":"d","version":1,"stores":[{"records":[{"valueEncoded":{"kind":"blob"}},{"valueEncoded":1}]}]}]}]}`))
	exported, leftOut := exportText(t, login)
	want := []string{"the sessionStorage of https://app.test", `1 of the records of database "d" at https://app.test`}
	if !slices.Equal(leftOut, want) || strings.Contains(exported, "kind") {
		t.Errorf("left out %q of %s", leftOut, exported)
	}
}

func TestBadStorageStateNamesTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                    "not valid JSON on line 1",
		"{\n\"cookies\": [,]}":                "not valid JSON on line 2",
		`[]`:                                  "the top level",
		`{"name":"a package"}`:                "nothing under",
		`{"cookies":[{"name":"a"}]}`:          "cookie 1 lacks",
		`{"cookies":[{"expires":"soon"}]}`:    "expires on line 1",
		`{"origins":[{"origin":"file:///"}]}`: "origin 1",
		strings.Repeat("[", 20000):            "not valid JSON",
	} {
		_, err := importText(t, text)
		failWith(t, "unreadable_file", err)
		if !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}
