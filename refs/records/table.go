package records

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// Table is rows of values under named columns. A value is nil where a row has none.
type Table struct {
	Columns []string
	Rows    [][]*string
}

// column returns the place of the column with a name, which it adds if need be.
func (t *Table) column(name string) int {
	if !slices.Contains(t.Columns, name) {
		t.Columns = append(t.Columns, name)
	}
	return slices.Index(t.Columns, name)
}

// unique numbers a name that is taken.
func unique(name string, taken []string) string {
	for n, stem := 2, name; slices.Contains(taken, name); n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}

func cell(row []*string, column int) *string {
	if column < len(row) {
		return row[column]
	}
	return nil
}

func setCell(row []*string, column int, value *string) []*string {
	row = append(row, make([]*string, max(column+1-len(row), 0))...)
	row[column] = value
	return row
}

// Unfilled names the columns in which no row has a value.
func (t Table) Unfilled() (names []string) {
	for i, name := range t.Columns {
		if !slices.ContainsFunc(t.Rows, func(row []*string) bool { return cell(row, i) != nil }) {
			names = append(names, name)
		}
	}
	return names
}

// Map returns a copy with each name and value changed.
func (t Table) Map(change func(string) string) Table {
	changed := Table{Columns: make([]string, len(t.Columns)), Rows: make([][]*string, len(t.Rows))}
	for x, name := range t.Columns {
		changed.Columns[x] = change(name)
	}
	for y, row := range t.Rows {
		changed.Rows[y] = make([]*string, len(row))
		for x, value := range row {
			if value != nil {
				changed.Rows[y][x] = new(change(*value))
			}
		}
	}
	return changed
}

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
	safe := t.Map(inert)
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

// inert puts an apostrophe before what would start a formula. Where semicolons or tabs part the cells, one can
// start after those too. A signed number stays a number.
func inert(value string) string {
	var out strings.Builder
	for value != "" {
		end := strings.IndexAny(value, ";\t\r\n") + 1
		if end == 0 {
			end = len(value)
		}
		part := strings.TrimLeft(value[:end], ` "`)
		signed := strings.IndexAny(part, "+-") == 0 && strings.Trim(part[1:], "0123456789.,% ;") != ""
		if signed || strings.IndexAny(part, "=@＝＋－＠") == 0 {
			out.WriteByte('\'')
		}
		out.WriteString(value[:end])
		value = value[end:]
	}
	return out.String()
}
