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
