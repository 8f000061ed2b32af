package excel

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// scan is what the library's streaming reader does not tell of a sheet: its cells' types, styles and formulas, its
// merged areas, and whether its XML is whole. The library's calls for those load the sheet at 800 bytes a cell, and take
// time by the square of its merged areas.
type scan struct {
	*Workbook
	rows   [][]cellInfo // each up to its last cell that holds something
	merged []string

	row, column int // from 1
	cell        cellInfo
}

type cellInfo struct {
	kind                          string
	style                         int
	hasValue, hasFormula, isTotal bool
}

func (w *Workbook) scan(sheet Sheet) (*scan, error) {
	s := &scan{Workbook: w}
	decoder := xml.NewDecoder(bytes.NewReader(sheet.xml))
	for open := []string{""}; len(open) <= maxDepth; {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			err = s.start(open[len(open)-1], token)
			open = append(open, token.Name.Local)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			err = s.text(open[max(len(open)-2, 0)], open[len(open)-1], token)
		}
		if errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, w.overLimit("%d levels of nesting", maxDepth)
}

func (s *scan) start(parent string, element xml.StartElement) (err error) {
	switch name := element.Name.Local; {
	case parent == "sheetData" && name == "row":
		previous := s.row
		if s.row, s.column = s.row+1, 0; attribute(element, "r") != "" {
			s.row, _ = strconv.Atoi(attribute(element, "r"))
		}
		if s.row <= previous || s.row > excelize.TotalRows { // The library would mix its cells into another row.
			return fmt.Errorf("the row %d is out of place", s.row)
		}
	case parent == "row" && name == "c":
		previous := s.column
		if s.column++; attribute(element, "r") != "" {
			s.column, _, err = excelize.CellNameToCoordinates(attribute(element, "r"))
		}
		if err != nil || s.column <= previous || s.row == 0 {
			return fmt.Errorf("the cell %.20q is out of place", attribute(element, "r"))
		}
		s.cell = cellInfo{kind: attribute(element, "t")}
		s.cell.style, err = strconv.Atoi(cmp.Or(attribute(element, "s"), "0"))
		return err
	case parent == "c" && s.column > 0:
		s.cell.hasFormula = s.cell.hasFormula || name == "f"
		s.cell.hasValue = s.cell.hasValue || name == "v" || name == "is"
		return s.keepCell()
	case name == "mergeCell":
		s.merged = append(s.merged, attribute(element, "ref"))
		return s.count(1, 0)
	}
	return nil
}

func (s *scan) text(parent, name string, text []byte) error {
	switch {
	case parent != "c" || s.column == 0:
	case name == "f":
		s.cell.isTotal = isTotal(text, s.column)
		return s.keepCell()
	case name == "v" && s.cell.kind == "s": // The library shows a text that is missing as an empty one.
		shared := s.file.SharedStrings.SI
		at, err := strconv.Atoi(strings.TrimSpace(string(text)))
		if err != nil || at < 0 || at >= len(shared) {
			return s.lacks("value")
		}
		return s.count(0, len(shared[at].String()))
	}
	return nil
}

func (s *scan) keepCell() error {
	if s.cell.style < 0 || s.cell.style >= len(s.formats.byStyle) { // Without it, a date would pass for a number.
		return s.lacks("style")
	}
	skipped := max(s.row-len(s.rows)-1, 0)
	s.rows = append(s.rows, make([][]cellInfo, s.row-len(s.rows))...)
	row := &s.rows[s.row-1]
	missing := s.column - len(*row)
	*row = append(*row, make([]cellInfo, missing)...)
	(*row)[s.column-1] = s.cell
	return s.count(skipped+missing, 0)
}

func (s *scan) lacks(what string) error {
	return fmt.Errorf("the cell %s has no valid %s", Row{Number: s.row}.CellName(s.column-1), what)
}

func attribute(element xml.StartElement, name string) string {
	for _, each := range element.Attr {
		if each.Name.Local == name {
			return each.Value
		}
	}
	return ""
}
