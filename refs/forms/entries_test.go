package forms

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCutEntry(t *testing.T) {
	for word, want := range map[string][2]string{
		"Name=Ada":          {"Name", "Ada"},
		"Full name = a=b":   {"Full name", " a=b"},
		"Note=":             {"Note", ""},
		"[name=q]=x[0]=1":   {"[name=q]", "x[0]=1"},
		`2+2\==4`:           {"2+2=", "4"},
		"Size [cm=wide=yes": {"Size [cm", "wide=yes"},
	} {
		if name, value, ok := CutEntry(word); !ok || [2]string{name, value} != want {
			t.Errorf("CutEntry(%q) = %q, %q, %v", word, name, value, ok)
		}
	}
}

func TestAnyValueSurvivesInAnEntry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name, value := rapid.StringMatching(`[a-z"'#=é*][a-z "'#=é*]{0,8}[a-z=]`).Draw(t, "name"), rapid.String().Draw(t, "value")
		entries, err := ParseEntries([]string{strings.ReplaceAll(name, "=", `\=`) + "=" + value})
		if err != nil || entries[0].Name != name || entries[0].Values[0] != value {
			t.Fatalf("got %+v, %v", entries, err)
		}
	})
}
