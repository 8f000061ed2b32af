package grid

import "slices"

// band is a window's part in a stripe.
type band struct {
	Window
	first      int   // the place of the row that the stripe starts with
	rows       []Row // from there, as far as they follow each other and have all their cells
	lastColumn Track
	rowFit     fit
	columnFit  fit
	slack      float64 // before the column that the band starts with
}

// stopsInSight reports whether a row or a cell is missing where a person would see that.
func (b band) stopsInSight() bool {
	next := b.first + len(b.rows)
	return next < len(b.Rows) && !b.Rows[next].Pinned && b.Down.shows(b.Rows[next].Track) && b.Rows[next].Position > b.rows[len(b.rows)-1].Position
}

// bandOf finds the part of a window that goes on from the sheet, and from the band before it in the stripe, if any.
func (s *Scanner) bandOf(w Window, before *band) band {
	var afterColumn *Track
	if before != nil {
		afterColumn = &before.lastColumn
	}
	b := band{Window: w}
	columns := b.findColumns(afterColumn)
	switch {
	case s.last != nil && before != nil:
		b.first = s.find(w, len(s.Rows)-1, before.rows[0].Track)
	case s.last != nil:
		b.first = s.find(w, len(s.Rows)-1, *s.last)
	case s.Skipped > 0:
		b.first = placeOf(w.Rows, Track{Index: s.From})
	case len(w.Rows) == 0 || (w.Down.Partial && w.Rows[0].Index != 1 && w.Rows[0].Position > w.Down.Start+w.Down.Size):
		b.first = -1
	}
	if b.first < 0 {
		b.rowFit = tooFar
		return b
	}
	// What the page has settled on is all there is, in sight and at the very end.
	isFinal := func(row Row) bool { return w.settled && (w.Down.shows(row.Track) || w.Down.Offset >= w.Down.Max-1) }
	end := b.first
	for ; end < len(w.Rows); end++ {
		row := w.Rows[end]
		isKnown := end == b.first && s.last != nil
		follows := end == b.first || row.Follows || !w.Down.Partial || (isFinal(row) && (!row.Pinned || w.Down.Offset >= w.Down.Max-1) && row.Index == 0) ||
			(w.settled && w.Down.Offset >= w.Down.Max-1 && row.Pinned)
		if !follows || (!isKnown && !isFinal(row) && slices.ContainsFunc(columns, func(x int) bool { return row.cell(x) == nil })) {
			break
		}
	}
	b.rows = w.Rows[b.first:end]
	switch {
	case len(b.rows) > 1 || (len(b.rows) == 1 && s.last == nil):
	case end < len(w.Rows) && w.Rows[end].end() <= w.Down.Offset+1:
		b.rowFit = tooFar
	case len(b.rows) == 1 && (!w.Down.Partial || (end == len(w.Rows) && w.Down.endsAt(b.rows[0].Track, w.RowCount))):
		b.rowFit = atEnd
	default:
		b.rowFit = tooNear
	}
	return b
}

// findColumns returns the places of the columns that follow one, or the start, without a gap.
func (b *band) findColumns(after *Track) (columns []int) {
	first := 0
	if after != nil {
		first = placeOf(b.Columns, *after)
	}
	for x := first; x >= 0 && x < len(b.Columns); x++ {
		column := b.Columns[x]
		isFinal := b.settled && (b.Across.Offset >= b.Across.Max-1 || (b.Across.shows(column.Track) && !column.Pinned))
		if b.Across.Partial && ((x > first && !column.Follows && (!isFinal || !column.Pinned)) || (!b.hasCellsIn(x) && (!isFinal || (after != nil && x == first)))) {
			break
		}
		if b.lastColumn = column.Track; b.hasCellsIn(x) {
			columns = append(columns, x)
		}
	}
	switch {
	case after == nil:
	case len(columns) == 0:
		b.columnFit = tooFar
	case !b.lastColumn.is(*after):
		b.slack = spareBefore(b.Columns, first)
	case b.Across.endsAt(b.lastColumn, b.ColumnCount):
		b.columnFit = atEnd
	default:
		b.columnFit = tooNear
	}
	return columns
}

// hasCellsIn is false for a column of which only the header is drawn.
func (w Window) hasCellsIn(x int) bool {
	return slices.ContainsFunc(w.Rows, func(row Row) bool { return row.cell(x) != nil && w.Down.shows(row.Track) })
}

// spareBefore measures the tracks that are drawn right before one.
func spareBefore[T tracked](drawn []T, at int) float64 {
	first := at
	for first > 0 && drawn[first].track().Follows && !drawn[first-1].track().Pinned {
		first--
	}
	return drawn[at].track().Position - drawn[first].track().Position
}
