package extract

import (
	"slices"
	"strconv"

	"tabwire/internal/phrase"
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

// Only keeps the named columns, in the order given and in any letter case. It returns the names that no column has.
func (t Table) Only(names []string) (kept Table, unknown []string) {
	kept.Rows = make([][]*string, len(t.Rows))
	for _, name := range names {
		x := slices.Index(t.Columns, name)
		if x < 0 {
			x = slices.IndexFunc(t.Columns, func(column string) bool { return phrase.Fold(column) == phrase.Fold(name) })
		}
		if x < 0 {
			unknown = append(unknown, name)
		} else if !slices.Contains(kept.Columns, t.Columns[x]) {
			kept.Columns = append(kept.Columns, t.Columns[x])
			for y, row := range t.Rows {
				kept.Rows[y] = append(kept.Rows[y], cell(row, x))
			}
		}
	}
	return kept, unknown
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
