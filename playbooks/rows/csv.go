package rows

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

// layout is a guess at how a file is laid out.
type layout struct {
	header
	separator rune
	spaced    bool // a space follows each separator, as people type
}

func (f file) readCSV(text []byte) (Table, error) {
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n")) // Excel for Mac ends lines with CR alone.
	}
	var layouts []layout
	for _, separator := range ",;\t|" {
		layouts = append(layouts, f.layoutWith(text, separator))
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

func (f file) layoutWith(text []byte, separator rune) layout {
	found := layout{separator: separator}
	reader := found.reader(text)
	reader.LazyQuotes = true
	found.header = f.findHeader(func(yield func(int, []string) bool) {
		for record, err := reader.Read(); err == nil; record, err = reader.Read() {
			if line, _ := reader.FieldPos(0); !yield(line, record) {
				return
			}
		}
	})
	found.spaced = separator != '\t' && len(found.headings) > 1 && strings.HasPrefix(found.headings[1], " ")
	return found
}

func (f file) readAs(text []byte, shape layout) (Table, error) {
	above := shape.line - 1
	for range above {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	var rows *builder
	for reader := shape.reader(text); ; {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			rows.table.Separator = shape.separator
			return rows.table, nil
		}
		if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
			return Table{}, f.invalid(above+malformed.StartLine, "%v", malformed.Err).
				WithHint(`put quotes around the whole cell, and write each " inside it as ""`)
		}
		if line, _ := reader.FieldPos(0); rows == nil {
			rows, err = f.newBuilder(above+line, record)
		} else {
			err = rows.add(above+line, record)
		}
		if err != nil {
			return Table{}, err
		}
	}
}
