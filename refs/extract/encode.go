package extract

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"strings"

	"tabwire/internal/quote"
)

// MarshalJSON writes a list of objects, one a line, with their keys in the columns' order.
func (t Table) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	write := func(value *string, after byte) {
		_ = encoder.Encode(value) // a string always encodes
		out.Bytes()[out.Len()-1] = after
	}
	out.WriteByte('[')
	for y, row := range t.Rows {
		if y > 0 {
			out.WriteString(",\n")
		}
		out.WriteByte('{')
		for x := range t.Columns {
			write(&t.Columns[x], ':')
			write(cell(row, x), ',')
		}
		out.Truncate(out.Len() - min(len(t.Columns), 1))
		out.WriteByte('}')
	}
	out.WriteByte(']')
	// The one control character that JSON leaves bare and has no short escape for.
	return bytes.ReplaceAll(out.Bytes(), []byte("\x7f"), []byte(`\u007f`)), nil
}

// CSV writes the table with a header, so that no cell runs as a formula in a spreadsheet.
func (t Table) CSV() string {
	safe := t.Map(quote.Cell)
	var out strings.Builder
	writer := csv.NewWriter(&out)
	_ = writer.Write(safe.Columns) // a strings.Builder takes everything
	for _, row := range safe.Rows {
		values := make([]string, len(safe.Columns))
		for x, value := range row {
			if value != nil {
				values[x] = *value
			}
		}
		_ = writer.Write(values)
	}
	writer.Flush()
	return strings.TrimSuffix(out.String(), "\n")
}
