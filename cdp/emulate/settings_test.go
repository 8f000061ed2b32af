package emulate

import "testing"

func TestParseLocale(t *testing.T) {
	for text, want := range map[string]string{
		"de_DE.UTF-8": "de-DE", "FR": "fr", "zh-hant-tw": "zh-Hant-TW", "es-419": "es-419", "iw-IL": "iw-IL", "no": "no",
		"": "", "C.UTF-8": "", "german": "", "de-": "", "de DE": "",
	} {
		if got, err := ParseLocale(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
