package rows

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"tabwire/playbooks/vars"
)

// A header is looked for in this many records, below any title and notes.
const headerSearch = 50

// layout is a guess at how a file is laid out, and how many variables its header names.
type layout struct {
	separator rune
	header    int // the header's line
	named     int
	spaced    bool // a space follows each separator, as people type
}

func (f file) readCSV(text []byte) (Table, error) {
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n")) // Excel for Mac ends lines with CR alone.
	}
	var layouts []layout
	for _, separator := range ",;\t|" {
		layouts = append(layouts, f.findHeader(text, separator))
	}
	slices.SortStableFunc(layouts, func(a, b layout) int { return cmp.Compare(b.named, a.named) })
	if layouts[0].named == 0 {
		return Table{}, f.noColumns(1)
	}
	table, err := f.readAs(text, layouts[0])
	// A single column shows no separator, and a spreadsheet that separates with ; leaves 1,5 unquoted.
	if second := layouts[1]; err != nil && second.named == layouts[0].named {
		if table, err := f.readAs(text, second); err == nil {
			return table, nil
		}
	}
	return table, err
}

func (l layout) reader(text []byte) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = l.separator, -1, l.spaced
	return reader
}

func (f file) findHeader(text []byte, separator rune) layout {
	best := layout{separator: separator}
	reader := best.reader(text)
	reader.LazyQuotes = true
	for seen, width := 0, 0; seen < headerSearch; {
		record, err := reader.Read()
		if err != nil {
			break
		}
		if filled(record) == 0 {
			continue
		}
		seen++
		// A title may be a variable's name too, but it stands alone on its line.
		if named := f.countNamed(record); named > best.named || (named > 0 && named == best.named && width == 1 && filled(record) > 1) {
			best.header, _ = reader.FieldPos(0)
			best.named, width = named, filled(record)
			best.spaced = separator != '\t' && len(record) > 1 && strings.HasPrefix(record[1], " ")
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

func (f file) readAs(text []byte, shape layout) (Table, error) {
	above := shape.header - 1
	for range above {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	var (
		table           Table
		headings, names []string
	)
	for reader := shape.reader(text); ; {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return table, nil
		}
		if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
			return Table{}, f.invalid(above+malformed.StartLine, "%v", malformed.Err).
				WithHint(`put quotes around the whole cell, and write each " inside it as ""`)
		}
		line, _ := reader.FieldPos(0)
		line += above
		switch {
		case headings == nil:
			headings = record
			if names, err = f.columns(headings, line); err != nil {
				return Table{}, err
			}
			for i, heading := range headings {
				if names[i] == "" && strings.TrimSpace(heading) != "" {
					table.Unused = append(table.Unused, heading)
				}
			}
		case filled(record) == 0:
		case len(headings) > 1 && slices.Equal(record, headings): // Exports that were joined repeat the header.
		default:
			row, err := f.row(record, names, line)
			if err != nil {
				return Table{}, err
			}
			table.Rows = append(table.Rows, row)
		}
	}
}

func (f file) row(record, names []string, line int) (Row, error) {
	if len(record) > len(names) && filled(record[len(names):]) > 0 {
		return Row{}, f.invalid(line, "this row has %d cells, and the header %d", len(record), len(names)).
			WithHint("put quotes around a cell that holds the separator")
	}
	row := Row{Line: line, Values: map[string]any{}}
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
