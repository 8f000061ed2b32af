package rows

import (
	"iter"
	"slices"
	"strings"

	"tabwire/playbooks/vars"
)

// A header is looked for in this many records, below any title and notes.
const headerSearch = 50

// header is the record that names the most variables.
type header struct {
	line     int
	headings []string
	named    int
}

// findHeader takes records with their lines.
func (f file) findHeader(records iter.Seq2[int, []string]) (best header) {
	seen := 0
	for line, record := range records {
		if filled(record) == 0 {
			continue
		}
		// A title may be a variable's name too, but it stands alone on its line.
		if named := f.countNamed(record); named > best.named || (named > 0 && named == best.named && filled(best.headings) == 1 && filled(record) > 1) {
			best = header{line: line, headings: record, named: named}
		}
		if seen++; seen == headerSearch {
			break
		}
	}
	return best
}

func (f file) countNamed(record []string) int {
	named := map[string]bool{}
	for _, heading := range record {
		// Split at the wrong separator, "first;name" must not pass for first_name.
		if name := vars.Match(heading, f.variables); name != "" && (len(record) > 1 || !strings.ContainsAny(strings.Trim(heading, ",;\t|"), ",;\t|")) {
			named[name] = true
		}
	}
	return len(named)
}

// builder makes a table of the records below a header.
type builder struct {
	file
	table           Table
	headings, names []string
}

func (f file) newBuilder(line int, headings []string) (*builder, error) {
	names, err := f.columns(headings, line)
	b := &builder{file: f, headings: headings, names: names}
	for i, name := range names {
		b.table.Columns = append(b.table.Columns, Column{Heading: headings[i], Variable: name})
	}
	return b, err
}

func (b *builder) add(line int, record []string) error {
	// Exports that were joined repeat the header.
	if filled(record) == 0 || (len(record) > 1 && slices.Equal(record, b.headings)) {
		return nil
	}
	row, err := b.row(record, b.names, line)
	b.table.Rows = append(b.table.Rows, row)
	return err
}

func (f file) row(record, names []string, line int) (Row, error) {
	if len(record) > len(names) && filled(record[len(names):]) > 0 {
		return Row{}, f.invalid(line, "this row has %d cells, and the header %d", len(record), len(names)).
			WithHint("put quotes around a cell that holds the separator")
	}
	row := Row{Line: line, Values: map[string]any{}, cells: record}
	for i, name := range names {
		if name != "" && i >= len(record) {
			return Row{}, f.invalid(line, "this row ends before the column %s", name).
				WithHint("add its missing separators, or remove the line if it is a note or a total")
		}
		if name != "" {
			row.Values[name] = record[i]
		}
	}
	return row, nil
}

func filled(record []string) (count int) {
	for _, cell := range record {
		if strings.TrimSpace(cell) != "" {
			count++
		}
	}
	return count
}
