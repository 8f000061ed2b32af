package grid

import (
	"cmp"
	"math"
	"slices"
)

// Sheet is the rows that a scan has put together, each with a cell for every column.
type Sheet struct {
	Columns []Column // in the order in which they were met
	Rows    []Row

	byOrder bool // every window has all the columns, wherever it draws them
}

// ColumnOrder lists the places of the columns that hold data, as they are drawn.
func (s *Sheet) ColumnOrder() (order []int) {
	for x, column := range s.Columns {
		if !column.Margin {
			order = append(order, x)
		}
	}
	byIndex := !slices.ContainsFunc(s.Columns, func(column Column) bool { return column.Index == 0 })
	slices.SortStableFunc(order, func(a, b int) int {
		one, other := s.Columns[a], s.Columns[b]
		if byIndex || s.byOrder {
			return one.Index - other.Index
		}
		return cmp.Compare(one.Position, other.Position)
	})
	return order
}

// Text is what a row says in a column.
func (s *Sheet) Text(y, x int) string {
	if cell := s.Rows[y].cell(x); cell != nil {
		return *cell
	}
	return ""
}

// placesOf gives each of a window's columns its place in the sheet.
func (s *Sheet) placesOf(w Window) []int {
	places := make([]int, len(w.Columns))
	for x, column := range w.Columns {
		if places[x] = x; !s.byOrder || column.Index != 0 {
			places[x] = placeOf(s.Columns, column.Track)
		}
		if places[x] < 0 || places[x] >= len(s.Columns) {
			places[x], s.Columns = len(s.Columns), append(s.Columns, column)
		}
		known := &s.Columns[places[x]]
		known.Name, known.Margin = cmp.Or(known.Name, column.Name), known.Margin && column.Margin
	}
	return places
}

// merge writes rows of a window into the sheet, from its row at on.
func (s *Sheet) merge(w Window, rows []Row, at int) {
	places := s.placesOf(w)
	for i, row := range rows {
		if at+i == len(s.Rows) {
			s.Rows = append(s.Rows, Row{Track: row.Track, Collapsed: row.Collapsed})
		}
		whole := &s.Rows[at+i]
		whole.Cells = append(whole.Cells, make([]*string, len(s.Columns)-len(whole.Cells))...)
		for x, cell := range row.Cells {
			whole.Cells[places[x]] = cmp.Or(cell, whole.Cells[places[x]])
		}
		whole.Readings = append(whole.Readings, row.Readings...)
	}
}

// compare says whether a window's row differs from one of the sheet's, and whether so in its first text, which
// says what row it is.
func (s *Sheet) compare(w Window, row Row, y int) (differs, isAnother bool) {
	last, first := s.Rows[y], true
	for x, place := range s.placesOf(w) {
		if !sameText(row.cell(x), last.cell(place)) {
			return true, first
		}
		first = first && (w.Columns[x].Margin || row.cell(x) == nil || *row.cell(x) == "" || *row.cell(x) == "false")
	}
	return false, false
}

// sheetOf is the sheet of one window.
func sheetOf(w Window) *Sheet {
	sheet := &Sheet{byOrder: !w.Across.Partial}
	sheet.merge(w, w.Rows, 0)
	return sheet
}

// find returns the place of the sheet's row y in a window, or -1. It is expected at a track. A list that only
// estimates its rows' heights draws it a little off that, and then its text says which it is.
func (s *Sheet) find(w Window, y int, expected Track) int {
	at := placeOf(w.Rows, expected)
	isSame := func(row Row) bool {
		differs, _ := s.compare(w, row, y)
		return !differs && !row.isBlank()
	}
	if expected.Index != 0 || (at >= 0 && isSame(w.Rows[at])) {
		return at
	}
	byText := slices.IndexFunc(w.Rows, isSame)
	if byText < 0 || slices.ContainsFunc(w.Rows[byText+1:], isSame) || math.Abs(w.Rows[byText].Position-expected.Position) > w.Down.Size {
		return at
	}
	return byText
}

// Has reports whether most of a window's rows are in the sheet, as they are until the list turns to another page.
func (s *Sheet) Has(w Window) bool {
	known := 0
	for _, row := range w.Rows {
		if y := placeOf(s.Rows, row.Track); y >= 0 {
			if _, isAnother := s.compare(w, row, y); !isAnother {
				known++
			}
		}
	}
	return 2*known > len(w.Rows)
}
