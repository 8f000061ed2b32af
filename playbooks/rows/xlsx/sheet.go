package xlsx

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const maxColumns, maxRows = 16_384, 1_048_576

// Row is a row that holds something. It ends at its last such cell.
type Row struct {
	Number int // from 1
	Hidden bool
	Cells  []Cell
}

// Cell is what is shown at one place.
type Cell struct {
	Text string
	// Problem says why the text is not a value to act on.
	Problem Problem
	// MergedFrom is the number of the row above in which a merged cell begins, or 0. It has that row's text.
	MergedFrom int32
}

// Rows reads a sheet.
func (w *Workbook) Rows(sheet Sheet) ([]Row, error) {
	reader := &sheetReader{Workbook: w}
	if err := w.decode(sheet.part, reader); err != nil {
		return nil, err
	}
	slices.SortStableFunc(reader.rows, func(a, b Row) int { return cmp.Compare(a.Number, b.Number) })
	for _, area := range reader.merged {
		if err := reader.merge(area); err != nil {
			return nil, w.damaged(err)
		}
	}
	return slices.DeleteFunc(reader.rows, func(row Row) bool { return len(row.Cells) == 0 }), nil
}

type sheetReader struct {
	*Workbook
	rows   []Row
	column int // of the next cell, unless it says
	merged []string
}

// UnmarshalXML takes a cell at a time, since most of a sheet's may be empty.
func (s *sheetReader) UnmarshalXML(decoder *xml.Decoder, root xml.StartElement) error {
	return eachElement(decoder, root, func(start xml.StartElement) error {
		switch start.Name.Local {
		case "row":
			return s.startRow(start)
		case "c":
			var stored storedCell
			if err := decoder.DecodeElement(&stored, &start); err != nil {
				return err
			}
			return s.addCell(stored)
		case "mergeCell":
			s.merged = append(s.merged, attribute(start, "ref"))
			return s.count(1, 0)
		case "extLst", "AlternateContent", "controls", "oleObjects": // These have rows of their own, to anchor drawings.
			return decoder.Skip()
		}
		return nil
	})
}

func attribute(element xml.StartElement, name string) string {
	if at := slices.IndexFunc(element.Attr, func(each xml.Attr) bool { return each.Name.Local == name }); at >= 0 {
		return element.Attr[at].Value
	}
	return ""
}

func (s *sheetReader) startRow(element xml.StartElement) error {
	row := Row{Number: 1}
	if stated, err := strconv.Atoi(attribute(element, "r")); err == nil {
		row.Number = stated
	} else if len(s.rows) > 0 {
		row.Number += s.rows[len(s.rows)-1].Number
	}
	if row.Number < 1 || row.Number > maxRows {
		return fmt.Errorf("there is no row %d", row.Number)
	}
	row.Hidden, _ = strconv.ParseBool(attribute(element, "hidden"))
	s.rows, s.column = append(s.rows, row), 0
	if len(s.rows) > maxRows {
		return s.overLimit("%d rows", maxRows)
	}
	return nil
}

func (s *sheetReader) addCell(stored storedCell) (err error) {
	if stored.Name != "" {
		s.column, _, err = placeOf(stored.Name)
	}
	if err != nil || len(s.rows) == 0 {
		return cmp.Or(err, fmt.Errorf("the cell %q is in no row", stored.Name))
	}
	cell, err := s.show(stored, columnName(s.column))
	if err == nil && cell != (Cell{}) {
		err = s.put(&s.rows[len(s.rows)-1], s.column, cell)
	}
	s.column++
	return err
}

func (s *sheetReader) put(row *Row, column int, cell Cell) error {
	missing := max(column+1-len(row.Cells), 0)
	if err := s.count(max(missing, 1), len(cell.Text)); err != nil {
		return err
	}
	row.Cells = append(row.Cells, make([]Cell, missing)...)
	row.Cells[column] = cell
	return nil
}

// merge gives an area's value to each of its rows, and clears what it covers.
func (s *sheetReader) merge(area string) error {
	from, to, _ := strings.Cut(area, ":")
	left, top, err := placeOf(from)
	right, bottom, errTo := placeOf(cmp.Or(to, from))
	first, found := slices.BinarySearchFunc(s.rows, top, func(row Row, number int) int { return cmp.Compare(row.Number, number) })
	if err = cmp.Or(err, errTo); err != nil || !found || left >= len(s.rows[first].Cells) {
		return err
	}
	shown := s.rows[first].Cells[left]
	for i := first; i < len(s.rows) && s.rows[i].Number <= bottom; i++ {
		for column := left; column <= max(left, right); column++ {
			cell := shown
			if column > left {
				cell = Cell{Problem: MergedAcross, MergedFrom: shown.MergedFrom}
			}
			if err := s.put(&s.rows[i], column, cell); err != nil {
				return err
			}
		}
		shown.MergedFrom = int32(top)
	}
	return nil
}

// placeOf reads a name such as C7. Columns count from 0.
func placeOf(name string) (column, row int, err error) {
	digits := strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	for _, letter := range name[:len(name)-len(digits)] {
		column = min(column*26+int(letter-'A')+1, maxColumns+1)
	}
	if row, err = strconv.Atoi(digits); err != nil || column == 0 || column > maxColumns {
		return 0, 0, fmt.Errorf("there is no cell %.20q", name)
	}
	return column - 1, row, nil
}

func columnName(column int) (name string) {
	for ; column >= 0; column = column/26 - 1 {
		name = string(rune('A'+column%26)) + name
	}
	return name
}

// CellName is such as C7.
func (r Row) CellName(column int) string { return columnName(column) + strconv.Itoa(r.Number) }
