package chrome

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"tabwire/internal/home"
)

// firstPreferences turns off the bubbles that cover a page or keep what was typed into it.
//
//go:embed preferences.json
var firstPreferences []byte

// writePreferences seeds a new profile, and makes these authorities the only ones added to it. No browser runs on it.
func (p Profile) writePreferences(authorities [][]byte) error {
	path := filepath.Join(p.DataDir(), "Default", "Preferences")
	stored, _ := os.ReadFile(path)
	text := stored
	// The browser, too, starts afresh from a file that it cannot read.
	if !gjson.ValidBytes(text) {
		text = firstPreferences
	}
	if len(authorities) > 0 || gjson.GetBytes(text, "certificates.ca_certificates.0").Exists() {
		var preferences map[string]json.RawMessage
		err := json.Unmarshal(text, &preferences)
		if err == nil {
			preferences["certificates"], _ = json.Marshal(map[string][][]byte{"ca_certificates": append([][]byte{}, authorities...)})
			text, err = json.Marshal(preferences)
		}
		if err != nil {
			return home.WriteFailure(path, err)
		}
	}
	if bytes.Equal(text, stored) {
		return nil
	}
	return home.Write(path, text)
}
