// Package rows reads the files that --each takes: workbooks, CSV as spreadsheets save it, and JSON lines.
package rows

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/textfile"
	"tabwire/playbooks/rows/excel"
	"tabwire/playbooks/vars"
)

const maxBytes = 32 * textfile.Megabyte

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Source is a file of rows, and what it does not say about itself.
type Source struct {
	Path string
	// In is read if the path is Stdin.
	In io.Reader
	// Encoding is a label of the WHATWG Encoding Standard. With none, text is UTF-8.
	Encoding string
	// Sheet names a workbook's sheet. With none, there must be just one that has rows.
	Sheet      string
	HiddenRows HiddenRows
}

// Name is what messages call the file at a path.
func Name(path string) string {
	if path == Stdin {
		return "stdin"
	}
	return path
}

// Table is a file's rows.
type Table struct {
	Columns []Column
	Rows    []Row
	// Separator is that of a CSV file, and Sheet the name of the one that was read from a workbook.
	Separator rune
	Sheet     string
}

// Column is a heading, and the variable that it stands for, if any.
type Column struct{ Heading, Variable string }

// Unused lists the headings that stand for no variable.
func (t Table) Unused() (headings []string) {
	for _, column := range t.Columns {
		if column.Variable == "" && strings.TrimSpace(column.Heading) != "" {
			headings = append(headings, column.Heading)
		}
	}
	return headings
}

// Row is the values for one run, by variable.
type Row struct {
	Line   int
	Values map[string]any

	cells  []string
	object map[string]any // in place of cells
}

// Cells returns a row as the file has it, with a cell for each column.
func (t Table) Cells(row Row) []string {
	cells := make([]string, len(t.Columns))
	copy(cells, row.cells)
	for i, column := range t.Columns {
		if value := row.object[column.Heading]; value != nil {
			cells[i] = vars.Text(value)
		}
	}
	return cells
}

// Read reads a file of rows. Columns are matched to the variables' names, whatever their case, accents and spacing.
func Read(source Source, variables []string) (Table, error) {
	f := file{Source: source, name: Name(source.Path), variables: variables}
	raw, err := f.content()
	if err != nil {
		return Table{}, err
	}
	read := f.readText
	if excel.IsWorkbook(raw) {
		read = f.readWorkbook
	}
	table, err := read(raw)
	if err != nil {
		return Table{}, err
	}
	if len(table.Rows) == 0 {
		return Table{}, fault.New("invalid_rows", "%s has no rows", f.name).WithHint("put a row under the header for each run")
	}
	return table, f.checkTotal(table)
}

func (f file) content() ([]byte, error) {
	if f.Path == Stdin {
		return textfile.ReadAll(f.name, f.In, maxBytes)
	}
	return textfile.ReadBytes(f.Path, maxBytes)
}

func (f file) readText(raw []byte) (Table, error) {
	if f.Sheet != "" {
		return Table{}, fault.New("bad_usage", "%s is not a workbook, so it has no sheets", f.name).WithHint("leave out --sheet")
	}
	text, err := f.decode(raw)
	switch {
	case err != nil || len(bytes.TrimSpace(text)) == 0:
		return Table{}, err
	case isJSON(text) || slices.Contains([]string{".json", ".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(f.Path))):
		return f.readJSON(text)
	}
	return f.readCSV(text)
}

func (f file) decode(raw []byte) (text []byte, err error) {
	const encodings = "windows-1252 (Excel in Western Europe and the Americas), windows-1250, windows-1251, shift_jis, gbk or macintosh"
	var from encoding.Encoding
	if f.Encoding != "" {
		if from, err = htmlindex.Get(f.Encoding); err != nil {
			return nil, fault.New("bad_usage", "%s is not a known encoding", quote.Text(f.Encoding)).WithHint("use one such as %s", encodings)
		}
	}
	if text, err = textfile.Text(f.name, raw, from); fault.Is(err, "bad_encoding") {
		err = fault.Reworded(err, "", "; --encoding names its encoding").WithHint(`save it as "CSV UTF-8", or add --encoding with one such as %s`, encodings)
	}
	return text, err
}

// isJSON tells an object or a list of objects from a CSV title such as "[Draft] Orders".
func isJSON(text []byte) bool {
	inside := bytes.TrimSpace(bytes.TrimPrefix(bytes.TrimSpace(text), []byte("[")))
	return bytes.HasPrefix(inside, []byte("{")) || bytes.Equal(inside, []byte("]"))
}

type file struct {
	Source
	name      string
	variables []string
}

// columns gives each heading's variable, or "".
func (f file) columns(headings []string, line int) ([]string, error) {
	names := make([]string, len(headings))
	for i, heading := range headings {
		name := vars.Match(heading, f.variables)
		if first := slices.Index(names[:i], name); name != "" && first >= 0 {
			return nil, f.invalid(line, "%q and %q both stand for the variable %s", headings[first], heading, name).
				WithHint("rename or remove one of them")
		}
		names[i] = name
	}
	return names, nil
}

func (f file) noColumns(line int) error {
	if len(f.variables) == 0 {
		return f.invalid(line, "the playbook has no variables for these rows to fill").WithHint(`use a column in a step, as "{name}"`)
	}
	return f.invalid(line, "no column is named after a variable of the playbook").
		WithHint("name the columns in a header: %s", strings.Join(f.variables, ", "))
}

func (f file) invalid(line int, format string, args ...any) *fault.Error {
	return fault.New("invalid_rows", "%s:%d: %s", f.name, line, fmt.Sprintf(format, args...))
}
