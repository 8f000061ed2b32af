package tab

import (
	"testing"

	"tabwire/internal/fault"
)

func TestParseChord(t *testing.T) {
	for typed, want := range map[string]string{
		"enter": "Enter", "ctrl+A": "Control+A", "Control++": "Control++", "+": "+", "Shift+space": "Shift+Space",
		"f12": "F12", "KeyK": "k", "cmd+left": "Meta+ArrowLeft", "é": "é",
	} {
		if chord, err := ParseChord(typed); err != nil || chord.String() != want {
			t.Errorf("ParseChord(%q) = %s, %v; want %s", typed, chord, err, want)
		}
	}
	for _, typed := range []string{"", "Control+", "hello", "F25", "page up"} {
		if _, err := ParseChord(typed); !fault.Is(err, "bad_key") {
			t.Errorf("ParseChord(%q) = %v; want bad_key", typed, err)
		}
	}
}

func TestAddress(t *testing.T) {
	for typed, want := range map[string]string{
		"example.com/a?b=http://c": "https://example.com/a?b=http://c",
		"example.com:8443":         "https://example.com:8443",
		"localhost:3000/x":         "http://localhost:3000/x",
		"app.localhost":            "http://app.localhost",
		"192.0.2.1":                "http://192.0.2.1",
		"[::1]:80":                 "http://[::1]:80",
		"HTTP://a.test":            "HTTP://a.test",
		"about:blank":              "about:blank",
	} {
		if got, err := Address(typed); err != nil || got != want {
			t.Errorf("Address(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
	for _, typed := range []string{"", "two words", "JavaScript:alert(1)", "./absent.html"} {
		if _, err := Address(typed); err == nil || fault.From(err).Exit != fault.ExitUsage {
			t.Errorf("Address(%q) = %v; want a usage error", typed, err)
		}
	}
}
