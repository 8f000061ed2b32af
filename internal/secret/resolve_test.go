package secret_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"tabwire/internal/fault"
	"tabwire/internal/secret"
)

// sources fills a folder, which is also all of PATH, with files and stand-in programs.
func sources(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	for name, content := range map[string]string{
		"plain":                 " pass word \n",
		"notepad":               "\xef\xbb\xbfpäss\r\n",
		"powershell":            "\xff\xfep\x00w\x00\r\x00\n\x00",
		"empty":                 "\n",
		"huge":                  strings.Repeat("x", 1<<20),
		"op":                    "#!/bin/sh\necho \"$#:$*\"",
		"tabwire-secret-vault":  "#!/bin/sh\necho \"$#:$1\"",
		"tabwire-secret-broken": "#!/bin/sh\necho hunter2; echo sealed >&2; exit 1",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(folder)
	t.Setenv("PATH", folder)
	t.Setenv("HOME", folder)
	t.Setenv("INNER", "env://PATH")
	keyring.MockInit()
	if err := keyring.Set("https://a.test/x", "ann", "from keychain"); err != nil {
		t.Fatal(err)
	}
}

func TestResolve(t *testing.T) {
	sources(t)
	for ref, want := range map[string]string{
		"env://INNER":                     "env://PATH",
		"file://plain":                    " pass word ",
		"FILE://~/notepad":                "päss",
		"file://powershell":               "pw",
		"keychain://https://a.test/x/ann": "from keychain",
		"op://My vault/item/field":        "2:read op://My vault/item/field",
		"vault://a b;$(c)":                "1:vault://a b;$(c)",
	} {
		if got, err := secret.Resolve(t.Context(), ref); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", ref, got, err, want)
		}
	}
}

func TestResolveFailsWithoutShowingTheValue(t *testing.T) {
	sources(t)
	for ref, code := range map[string]string{
		"hunter2":              "bad_secret_ref",
		"../hunter2://x":       "bad_secret_ref",
		"env://":               "bad_secret_ref",
		"keychain://hunter2":   "bad_secret_ref",
		"keychain://other/ann": "secret_unavailable",
		"env://NOT_SET":        "secret_unavailable",
		"file://missing":       "secret_unavailable",
		"file://empty":         "secret_unavailable",
		"file://huge":          "secret_unavailable",
		"unknown://x":          "program_failed",
		"broken://x":           "program_failed",
	} {
		_, err := secret.Resolve(t.Context(), ref)
		if !fault.Is(err, code) || strings.Contains(err.Error(), "hunter2") || fault.From(err).Hint == "" {
			t.Errorf("%s: got %v, want %s", ref, err, code)
		}
	}
}
