//go:build unix

package secret

import (
	"os"
	"path/filepath"
	"testing"
)

// The stand-in prints as the security tool's source does: attributes on stdout, and the password on stderr.
func TestMacKeychainPasswordsComeBackAsTyped(t *testing.T) {
	tool := filepath.Join(t.TempDir(), "security")
	script := "#!/bin/sh\n[ \"$*\" = 'find-generic-password -s shop -a ann -g' ] || exit 44\necho 'class: \"genp\"'\nprintf 'password: %s\\n' \"$PRINTED\" >&2\n"
	if err := os.WriteFile(tool, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	for printed, want := range map[string]string{
		`0x70C3A47373  "p\303\244ss"`: "päss", `0xD0BFD180 `: "пр", `"70c3a47373"`: "70c3a47373", `"0x41"`: "0x41",
		`" a "b" "`: ` a "b" `, `"go-keyring-base64:cMOkc3M="`: "päss", ``: "",
	} {
		t.Setenv("PRINTED", printed)
		if got, err := fromMacKeychain(t.Context(), tool, "shop", "ann"); got != want || err != nil {
			t.Errorf("%s gives %q, %v", printed, got, err)
		}
	}
	if _, err := fromMacKeychain(t.Context(), tool, "other", "ann"); err == nil {
		t.Error("an item that is missing gave no error")
	}
}
