package grid

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

const (
	tablesOp  script.Op[tablesArgs, tables] = "grid.tables"
	elementOp script.Op[place, int]         = "grid.element"

	maxListed = 8
)

type tablesArgs struct {
	Scope *locator.Locator `json:"scope,omitempty"`
}

type tables struct {
	Frames []string `json:"frames"`
	Tables []struct {
		Table Handle `json:"table"`
		Row   int    `json:"row"` // from 1 among those drawn, if the scope is in one
	} `json:"tables"`
}

type place struct {
	Table  Handle `json:"table"`
	Row    *Track `json:"row,omitempty"`
	Column *Track `json:"column,omitempty"`
	// AsScope asks for the whole row or header, and not the part of it that is pressed.
	AsScope bool `json:"asScope"`
}

// Search finds the cell, row or header that a target names.
type Search struct {
	Target locator.Cell
	Waiter Waiter
	// Nth picks one of several.
	Nth *int
	// Deadline is when a scan gives up.
	Deadline time.Time
	// OnlyDrawn is for a search that is repeated, and has been through the whole once.
	OnlyDrawn bool

	scanned    bool
	candidates []*candidate
}

// candidate is a table, and what of it fits the target.
type candidate struct {
	Table
	home    Window
	names   []string
	sheet   *Sheet // that the rows are from, if they were read
	rows    []Row
	columns []Column
	scoped  bool // the target's first steps have named the row
}

// Add takes in a document's tables, and returns its frames.
func (s *Search) Add(ctx context.Context, document script.Document) (frames []string, err error) {
	found, err := tablesOp.Query(ctx, document, tablesArgs{s.Target.Scope})
	for _, each := range found.Tables {
		c := &candidate{Table: Table{s.Waiter, document, each.Table}}
		if c.home, err = c.Read(ctx); err != nil {
			return nil, err
		}
		if c.scoped = each.Row > 0 && each.Row <= len(c.home.Rows) && s.Target.Row == nil; c.scoped {
			c.rows = c.home.Rows[each.Row-1 : each.Row]
		}
		s.candidates = append(s.candidates, c)
	}
	return found.Frames, err
}

// match is one place that fits.
type match struct {
	*candidate
	row    *Row
	column *Column
}

// MatchDrawn reports whether the target is settled by what is drawn now, so that nothing needs to be scrolled.
func (s *Search) MatchDrawn() (bool, error) {
	isSettled := true
	for _, c := range s.candidates {
		sheet := sheetOf(c.home)
		columnsKnown := s.matchColumns(c, sheet) || !c.home.Across.Partial
		rowsKnown, err := s.matchDrawnRows(c, sheet)
		if err != nil {
			return false, err
		}
		hasNoSuchColumn := columnsKnown && s.Target.Column != nil && len(c.columns) == 0
		isSettled = isSettled && (hasNoSuchColumn || (columnsKnown && rowsKnown && c.showsMatch()))
	}
	return isSettled || (s.OnlyDrawn && len(s.matches()) == 0), nil
}

// showsMatch is false if the one row or column that fits must be scrolled into sight.
func (c *candidate) showsMatch() bool {
	w := c.home
	return (len(c.rows) != 1 || clearly(w.Rows, w.Down, c.rows[0].Track)) &&
		(len(c.columns) != 1 || !w.Across.Partial || (clearly(w.Columns, w.Across, c.columns[0].Track) && w.hasCellsIn(placeOf(w.Columns, c.columns[0].Track))))
}

// Scan looks through the grids for what they do not draw. Use it within an action.
func (s *Search) Scan(ctx context.Context) error {
	for _, c := range s.candidates {
		if !s.matchColumns(c, sheetOf(c.home)) && c.home.Across.Partial {
			// The rows that are drawn now will do.
			oneStripe := c.home
			oneStripe.Down.Partial = false
			scanner := NewScanner(c, oneStripe)
			scanner.Enough = func() bool { return true }
			if err := scanner.Run(ctx); err != nil {
				return err
			}
			s.matchColumns(c, &scanner.Sheet)
			s.scanned = true
		}
		if sure, _ := s.matchDrawnRows(c, sheetOf(c.home)); !sure && (s.Target.Column == nil || len(c.columns) > 0) {
			if err := s.scanRows(ctx, c); err != nil {
				return err
			}
		}
	}
	return nil
}

// scanRows looks at the first columns, which mostly say what a row is, before it looks at all.
func (s *Search) scanRows(ctx context.Context, c *candidate) error {
	number := s.Target.Row.Number
	if number > 0 && len(c.home.Rows) > 0 && c.home.Rows[0].Index > 0 {
		c.sheet, c.rows = nil, []Row{{Track: Track{Index: number}, number: number}}
		return nil
	}
	for _, onlyFirstColumns := range []bool{true, false} {
		scanner := NewScanner(c, c.home)
		s.scanned, scanner.onlyFirstColumns = true, onlyFirstColumns
		isLate := false
		scanner.Enough = func() bool {
			isLate = time.Now().After(s.Deadline)
			return isLate || (number > 0 && len(scanner.Rows) >= number)
		}
		if err := scanner.Run(ctx); err != nil {
			return err
		}
		if isLate {
			return s.tooLong(c, &scanner.Sheet)
		}
		if scanner.Outcome == Stuck {
			return fault.New("not_scrollable", "the grid could not be scrolled past its row %d", len(scanner.Rows)).WithHint("filter the grid, or scroll the row into sight")
		}
		if sure := s.matchRows(c, &scanner.Sheet); sure || !c.home.Across.Partial {
			break
		}
	}
	return nil
}

// tooLong names a row that fits, which a further one may yet do.
func (s *Search) tooLong(c *candidate, sheet *Sheet) error {
	failure := fault.New("timeout", "the time ran out after %d rows were searched for %s", len(sheet.Rows), quote.Shell(s.Target.Source))
	if s.matchRows(c, sheet); len(c.rows) > 0 {
		return failure.WithHint("%s fits, and needs no search", match{candidate: c, row: &c.rows[0]})
	}
	return failure.WithHint("filter the grid, name the row as row=#N, or allow more time with --timeout")
}

func (s *Search) matches() (all []match) {
	for _, c := range s.candidates {
		rows, columns := []*Row{nil}, []*Column{nil}
		if s.Target.Row != nil || c.scoped {
			rows = pointers(c.rows)
		}
		if s.Target.Column != nil {
			columns = pointers(c.columns)
		}
		for _, row := range rows {
			for _, column := range columns {
				all = append(all, match{c, row, column})
			}
		}
	}
	if s.Nth == nil {
		return all
	}
	if nth := (*s.Nth + len(all)) % max(len(all), 1); *s.Nth < len(all) && *s.Nth >= -len(all) {
		return all[nth : nth+1]
	}
	return nil
}

func pointers[T any](values []T) []*T {
	all := make([]*T, len(values))
	for i := range values {
		all[i] = &values[i]
	}
	return all
}

// Reveal scrolls the one match into its grid's window, unless it is there, and returns its ref. It needs an action only after Scan.
func (s *Search) Reveal(ctx context.Context) (ref int, err error) {
	matches := s.matches()
	if len(matches) != 1 {
		return 0, s.failure(matches)
	}
	found := matches[0]
	v, w, at := &viewer{list: found, home: found.home}, found.home, place{Table: found.Handle, AsScope: len(s.Target.Rest) > 0}
	if s.scanned && w.Partial() {
		w, err = v.settled(ctx)
	}
	if found.row != nil && err == nil {
		if w, err = v.bringRow(ctx, w, found.row.Track); err == nil {
			at.Row = found.rowIn(w)
		}
		if err == nil && at.Row == nil {
			return 0, cmp.Or(v.putBack(ctx), s.failure(nil))
		}
	}
	if found.column != nil && err == nil {
		at.Column = &found.column.Track
		_, err = v.bringColumn(ctx, w, *at.Column)
	}
	if err != nil {
		return 0, err
	}
	return elementOp.Call(ctx, found.Document, at)
}

func (s *Search) failure(matches []match) error {
	if len(matches) > 1 {
		var list strings.Builder
		for _, each := range matches[:min(len(matches), maxListed)] {
			list.WriteString("\n  " + each.String())
		}
		if len(matches) > maxListed {
			fmt.Fprintf(&list, "\n  and %d more", len(matches)-maxListed)
		}
		return fault.New("ambiguous", "%s fits %d places:%s", quote.Shell(s.Target.Source), len(matches), &list).
			WithHint("use a text that only one row has, row=#N or col=#N, or put the table first, as in '#orders >> row=…'")
	}
	lacksColumn := s.Target.Column != nil && !slices.ContainsFunc(s.candidates, func(c *candidate) bool { return len(c.columns) > 0 })
	switch {
	case len(s.candidates) == 0:
		return fault.New("not_found", "nothing matches %s: no table or grid is there", quote.Shell(s.Target.Source)).WithHint("tabwire snapshot")
	case lacksColumn:
		widest := slices.MaxFunc(s.candidates, func(one, other *candidate) int { return len(one.names) - len(other.names) })
		return fault.New("not_found", "nothing matches %s: there is no such column", quote.Shell(s.Target.Source)).
			WithHint("the columns are %s", quote.Text(quote.Clip(strings.Join(widest.names, " | "), 400)))
	}
	return fault.New("not_found", "nothing matches %s: there is no such row", quote.Shell(s.Target.Source)).
		WithHint("row= takes the text of one of the row's cells, or #N; in a grid with a pager, go to its page first")
}

// rowIn returns the row's track in a window, unless another row has taken its place.
func (m match) rowIn(w Window) *Track {
	y := placeOf(w.Rows, m.row.Track)
	if m.sheet != nil {
		if y = m.sheet.find(w, m.row.place, m.row.Track); y >= 0 {
			if _, isAnother := m.sheet.compare(w, w.Rows[y], m.row.place); isAnother {
				return nil
			}
		}
	}
	if y < 0 {
		return nil
	}
	return &w.Rows[y].Track
}

func (m match) String() string {
	var words []string
	if m.row != nil && m.row.number > 0 {
		words = append(words, fmt.Sprintf("row=#%d", m.row.number))
	}
	if m.row != nil {
		order := make([]int, min(len(m.row.Cells), 4))
		for x := range order {
			order[x] = x
		}
		words = append(words, quote.Text(quote.Clip(strings.Join(textsOf(*m.row, order), " | "), 60)))
	}
	if m.column != nil && (len(m.columns) > 1 || m.row == nil) {
		words = append(words, "column "+quote.Text(m.column.Name))
	}
	return strings.Join(words, " ")
}
