package extract

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"tabwire/internal/quote"
)

func TestPrintedJSONKeepsAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name, value := rapid.String().Draw(t, "name"), rapid.String().Draw(t, "value")
		text, _ := Table{Columns: []string{name}, Rows: [][]*string{{&value}}}.MarshalJSON()
		var rows []map[string]string
		if err := json.Unmarshal([]byte(quote.Block(string(text))), &rows); err != nil || rows[0][name] != value {
			t.Fatalf("%q reads as %q: %v", text, rows, err)
		}
	})
}

func TestFormulasAreInert(t *testing.T) {
	for value, want := range map[string]string{
		"=1+1": "'=1+1", "a; @A1": "a;' @A1", "-1+cmd": "'-1+cmd", "a\t=1": "a\t'=1", `a;"=1`: `a;'"=1`, "＝1": "'＝1",
		"-5.20": "-5.20", "+3%": "+3%", "a=b": "a=b", "-": "-",
	} {
		if got := inert(value); got != want {
			t.Errorf("inert(%q) = %q, want %q", value, got, want)
		}
	}
}
