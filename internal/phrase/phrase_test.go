package phrase

import (
	"os"
	"testing"

	"github.com/tidwall/gjson"
)

// rows reads a table on which the script is tested too.
func rows(t *testing.T, name string) (rows [][]gjson.Result) {
	table, err := os.ReadFile("testdata/" + name)
	for _, row := range gjson.ParseBytes(table).Array() {
		rows = append(rows, row.Array())
	}
	if len(rows) == 0 {
		t.Fatal("no rows:", err)
	}
	return rows
}

func TestFold(t *testing.T) {
	for _, row := range rows(t, "same-texts.json") {
		if one, other := Fold(row[0].Str), Fold(row[1].Str); (one == other) != row[2].Bool() {
			t.Errorf("%s and %s fold to %q and %q", row[0].Raw, row[1].Raw, one, other)
		}
	}
}

func TestPatterns(t *testing.T) {
	for _, row := range rows(t, "phrases.json") {
		words, pattern, got := WordsOf(row[0].Str), ParsePattern(row[1].Str), ""
		switch {
		case words.Is(pattern):
			got = "is"
		case words.Starts(pattern):
			got = "starts"
		case words.Has(pattern):
			got = "has"
		}
		if got != row[2].Str {
			t.Errorf("%q against %q gives %q, want %s", words, pattern, got, row[2].Raw)
		}
	}
}

func TestWithout(t *testing.T) {
	patterns := []Pattern{ParsePattern("log"), ParsePattern("log out"), ParsePattern("閉じる")}
	for text, want := range map[string]Words{"Log out (ann)": "ann", "閉じる": "", "Catalog": "catalog"} {
		if got := WordsOf(text).Without(patterns); got != want {
			t.Errorf("%q leaves %q, want %q", text, got, want)
		}
	}
}

func TestCount(t *testing.T) {
	for text, want := range map[string]int{"": 0, "Don't ask again": 3, "すべて拒否する": 2, "Cookieを拒否": 2} {
		if got := WordsOf(text).Count(); got != want {
			t.Errorf("%q has %d words, want %d", text, got, want)
		}
	}
}
