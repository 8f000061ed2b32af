// Package rows reads the files that --each takes: CSV as spreadsheets save it, and JSON lines.
package rows

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
	"tabwire/playbooks/vars"
)

const maxBytes = 32 * textfile.Megabyte

// Table is a file's rows.
type Table struct {
	Rows []Row
	// Unused lists the columns that stand for no variable.
	Unused []string
}

// Row is the values for one run, by variable.
type Row struct {
	Line   int
	Values map[string]any
}

// Read reads a file of rows. Columns are matched to the variables' names, whatever their case, accents and spacing.
func Read(path string, variables []string) (Table, error) {
	text, err := textfile.Read(path, maxBytes)
	if err != nil {
		return Table{}, err
	}
	source := file{path: path, variables: variables}
	var table Table
	switch {
	case len(bytes.TrimSpace(text)) == 0:
	case isJSON(text) || slices.Contains([]string{".json", ".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(path))):
		table, err = source.readJSON(text)
	default:
		table, err = source.readCSV(text)
	}
	if err == nil && len(table.Rows) == 0 {
		err = fault.New("invalid_rows", "%s has no rows", path).WithHint("put a row under the header for each run")
	}
	return table, err
}

// isJSON tells an object or a list of objects from a CSV title such as "[Draft] Orders".
func isJSON(text []byte) bool {
	inside := bytes.TrimSpace(bytes.TrimPrefix(bytes.TrimSpace(text), []byte("[")))
	return bytes.HasPrefix(inside, []byte("{")) || bytes.Equal(inside, []byte("]"))
}

type file struct {
	path      string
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
	return fault.New("invalid_rows", "%s:%d: %s", f.path, line, fmt.Sprintf(format, args...))
}
