package state_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/seal"
	"tabwire/session/cookies"
	"tabwire/session/state"
)

func newStore(t *testing.T) state.Store {
	t.Helper()
	return state.Store{Keys: seal.Keys{
		Home:       home.Dir(t.TempDir()),
		Passphrase: func(context.Context, bool) (string, error) { return "passphrase", nil },
	}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func failWith(t *testing.T, code string, err error) {
	t.Helper()
	if !fault.Is(err, code) {
		t.Errorf("got %v, want %s", err, code)
	}
}

func sampleLogin(value string) *state.Login {
	return &state.Login{Cookies: []cookies.Cookie{{Name: "sid", Value: value, Domain: "app.test"}}}
}

func TestSavedLoginIsPrivateAndSurvivesAnEmptySave(t *testing.T) {
	store, login := newStore(t), sampleLogin("marker-value")
	succeed(t, store.Save(t.Context(), "work", login, seal.ByKey))
	failWith(t, "state_empty", store.Save(t.Context(), "work", &state.Login{Origins: []state.Origin{{}}}, seal.ByKey))
	if got := must(store.Load(t.Context(), "work")); !reflect.DeepEqual(got, login) {
		t.Errorf("got %+v", got)
	}
	path := store.Home.Path("states", "work.state")
	if bytes.Contains(must(os.ReadFile(path)), []byte("app.test")) || must(os.Stat(path)).Mode() != home.FileMode {
		t.Error("others can read the file")
	}
	failWith(t, "bad_name", store.Delete("../states/work"))
	succeed(t, store.Delete("work"))
	failWith(t, "state_not_found", store.Delete("work"))
}

func TestSavingAgainKeepsThePassphrase(t *testing.T) {
	store := newStore(t)
	succeed(t, store.Save(t.Context(), "work", sampleLogin("1"), seal.ByPassphrase))
	succeed(t, store.Save(t.Context(), "work", sampleLogin("2"), seal.ByKey))
	if lock := must(store.LockOf("work")); lock != seal.ByPassphrase {
		t.Errorf("locked by %s", lock)
	}
}

func TestNewerFormatIsNeitherReadNorReplaced(t *testing.T) {
	store := newStore(t)
	for _, file := range [][]byte{
		[]byte("tabwire-sealed 2 key\n"),
		must(store.Seal(t.Context(), seal.ByKey, []byte(`{"version":2,"cookies":{}}`))),
	} {
		succeed(t, home.Write(store.Home.Path("states", "work.state"), file))
		_, err := store.Load(t.Context(), "work")
		failWith(t, "newer_format", err)
		failWith(t, "newer_format", store.Save(t.Context(), "work", sampleLogin("1"), seal.ByKey))
	}
}

func TestExportsTravelToAnotherHome(t *testing.T) {
	t.Setenv("PATH", must(filepath.Abs("testdata/bin"))+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("CLOUD", t.TempDir())
	for _, place := range []string{filepath.Join(t.TempDir(), "out"), "s3://bucket/a b", "op://team/my login"} {
		must(state.ExportPlaywright(t.Context(), sampleLogin("old"), place))
		succeed(t, newStore(t).Export(t.Context(), sampleLogin("new"), place))
		if got := must(newStore(t).Import(t.Context(), place)); got.Cookies[0].Value != "new" {
			t.Errorf("%s: got %+v", place, got)
		}
	}
	for place, code := range map[string]string{
		"s3://other/key": "program_failed", "op://other/title": "program_failed",
		"s3://bucket": "bad_usage", "op://team/--help": "bad_usage", "ftp://a/b": "bad_usage",
	} {
		_, err := state.ExportPlaywright(t.Context(), sampleLogin("1"), place)
		failWith(t, code, err)
	}
}

func TestExpiry(t *testing.T) {
	past, future := cookies.Cookie{Expires: 1}, cookies.Cookie{Expires: 4e9}
	pastSession := cookies.Cookie{Expires: 1, HTTPOnly: true}
	for name, c := range map[string]struct {
		login   state.Login
		expired bool
	}{
		"all past":              {state.Login{Cookies: []cookies.Cookie{past}}, true},
		"one left":              {state.Login{Cookies: []cookies.Cookie{past, future}}, false},
		"only a script's left":  {state.Login{Cookies: []cookies.Cookie{pastSession, future}}, true},
		"one without an expiry": {state.Login{Cookies: []cookies.Cookie{pastSession, {Expires: -1, HTTPOnly: true}}}, false},
		"a token in storage": {state.Login{
			Cookies: []cookies.Cookie{past}, Origins: []state.Origin{{LocalStorage: []state.Item{{}}}},
		}, false},
	} {
		if c.login.Expired(time.Now()) != c.expired {
			t.Errorf("%s: want %v", name, c.expired)
		}
	}
}
