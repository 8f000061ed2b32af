package excel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Row is a row that holds something. It ends at its last such cell.
type Row struct {
	Number int // from 1
	Hidden bool
	Cells  []Cell
}

// CellName is such as C7. Columns count from 0.
func (r Row) CellName(column int) string {
	name, _ := excelize.CoordinatesToCellName(column+1, r.Number)
	return name
}

// Rows reads a sheet.
func (w *Workbook) Rows(sheet Sheet) ([]Row, error) {
	rows, err := w.rows(sheet)
	return slices.DeleteFunc(rows, func(row Row) bool { return len(row.Cells) == 0 }), w.damaged(err)
}

func (w *Workbook) rows(sheet Sheet) ([]Row, error) {
	stream, err := w.file.Rows(sheet.Name)
	if err != nil {
		return nil, err
	}
	// Before the first row, this loads the shared texts, which the scan counts.
	if _, err := stream.Columns(); err != nil {
		return nil, err
	}
	scanned, err := w.scan(sheet)
	if err != nil {
		return nil, err
	}
	rows := make([]Row, len(scanned.rows))
	for i, infos := range scanned.rows {
		stream.Next()
		rows[i] = Row{Number: i + 1, Hidden: stream.GetRowOpts().Hidden, Cells: make([]Cell, len(infos))}
		values, err := stream.Columns()
		if err != nil || len(values) > len(infos) {
			return nil, cmp.Or(err, fmt.Errorf("the row %d is out of place", i+1))
		}
		for column, value := range values {
			cell := w.show(value, infos[column])
			if rows[i].Cells[column] = cell; infos[column].kind == "s" && cell.Text == value {
				continue // The scan has counted it.
			}
			if err := w.count(0, len(cell.Text)); err != nil {
				return nil, err
			}
		}
	}
	for _, area := range scanned.merged {
		if err := w.merge(rows, area); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// merge gives an area's value to each of its rows, and clears what it covers.
func (w *Workbook) merge(rows []Row, area string) error {
	from, to, _ := strings.Cut(area, ":")
	left, top, err := excelize.CellNameToCoordinates(from)
	right, bottom, errTo := excelize.CellNameToCoordinates(cmp.Or(to, from))
	if err = cmp.Or(err, errTo); err != nil || top > len(rows) || left > len(rows[top-1].Cells) || right < left {
		return err
	}
	shown := rows[top-1].Cells[left-1]
	for number := top; number <= min(bottom, len(rows)); number++ {
		row := &rows[number-1]
		missing := max(right-len(row.Cells), 0)
		if err := w.count(max(missing, right-left+1), len(shown.Text)); err != nil {
			return err
		}
		row.Cells = append(row.Cells, make([]Cell, missing)...)
		row.Cells[left-1] = shown
		for column := left; column < right; column++ {
			row.Cells[column] = Cell{Problem: MergedAcross, MergedFrom: shown.MergedFrom}
		}
		shown.MergedFrom = int32(top)
	}
	return nil
}
