package view

import (
	"fmt"
	"slices"
	"strconv"
)

// GridLine is what a data grid's line says besides its parts. A number that the grid does not tell is 0.
type GridLine struct {
	// Of the line that opens the grid: its size, and how much of that is shown.
	Rows         int `json:"rows"`
	FirstRow     int `json:"firstRow"`
	LastRow      int `json:"lastRow"`
	Columns      int `json:"columns"`
	ColumnsShown int `json:"columnsShown"`

	// Of a row.
	Row      int  `json:"row"`
	Level    int  `json:"level"` // in a tree, from 1
	Selected bool `json:"selected"`
	Expands  bool `json:"expands"` // whether its first part is what opens it
}

const cellHint = "a cell is 'row=TEXT >> col=NAME', or row=#N"

// gridString words the line as any other, less what a table makes needless.
func (l Line) gridString() string {
	grid := *l.Grid
	l.Grid, l.Parts = nil, slices.Clone(l.Parts)
	if l.Opens {
		l.note = grid.size()
		if l.Mark == "" || l.Mark == "+" {
			l.note += "; " + cellHint
		}
		return l.String()
	}
	if grid.Row > 0 {
		l.Kind += " " + strconv.Itoa(grid.Row)
	}
	if grid.Level > 0 {
		l.Kind += " level=" + strconv.Itoa(grid.Level)
	}
	if grid.Selected {
		l.Kind += " selected"
	}
	for i := range l.Parts {
		switch part := &l.Parts[i]; {
		case part.Header != "":
			part.Name, part.Guess, part.Context, part.bare = part.Header, "", "", true
		case i == 0 && grid.Expands && (part.Role == "row" || part.Role == "gridcell"):
			part.Name, part.Guess, part.Context, part.bare = "", "", "", true
		case l.Kind == "columns":
			part.bare, part.Context = part.Role == "clickable", ""
		case part.Role == "checkbox":
			// Its column says what it is for. Its name mostly repeats its state, or how to change that.
			part.Name, part.Guess = "", ""
		}
	}
	return l.String()
}

func (g GridLine) size() string {
	rows := "some of its rows (extract reads all)"
	switch {
	case g.Rows > 0 && g.FirstRow == 1 && g.LastRow == g.Rows:
		rows = counted(g.Rows, "row")
	case g.Rows > 0 && g.FirstRow > 0:
		rows = fmt.Sprintf("rows %d-%d of %d (extract reads all)", g.FirstRow, g.LastRow, g.Rows)
	case g.FirstRow > 0:
		rows = fmt.Sprintf("rows %d-%d of more (extract reads all)", g.FirstRow, g.LastRow)
	case g.Rows > 0:
		rows = fmt.Sprintf("some of %d rows (extract reads all)", g.Rows)
	}
	columns := counted(g.Columns, "column")
	if g.Columns == 0 {
		columns = fmt.Sprintf("%d of its columns", g.ColumnsShown)
	} else if g.ColumnsShown < g.Columns {
		columns = fmt.Sprintf("%d of %s", g.ColumnsShown, columns)
	}
	return rows + ", " + columns
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
