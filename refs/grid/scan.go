package grid

import (
	"context"
	"errors"
)

// Outcome is why a scan stopped.
type Outcome int

const (
	// Interrupted is for a scan that has had enough, or has failed.
	Interrupted Outcome = iota
	// Ended says that the list was read to its end.
	Ended
	// Grew says that the list loaded more rows as its end came into sight.
	Grew
	// Stuck says that no scroll position showed what comes next.
	Stuck
)

var errNarrowed = errors.New("a grid that drew all its columns has stopped doing so")

// Scanner reads a list from its top, a stripe of rows at a time, and each stripe from its first column to its last.
type Scanner struct {
	Sheet
	// From is the number of the first row that is wanted. Those before it are read too unless the grid numbers its rows.
	From int
	// Enough, if set, is asked after each stripe.
	Enough func() bool

	Outcome Outcome
	// Skipped counts the rows before the sheet's first.
	Skipped int
	// Shifted says that rows changed their places meanwhile, so that some may be missing or come twice.
	Shifted bool
	// RowCount and ColumnCount are what the grid last declared, or 0.
	RowCount, ColumnCount int

	viewer
	onlyFirstColumns bool
	down, across     stride
	now              Window  // the first of the last stripe
	last             *Track  // the sheet's last row, as that window had it
	endBeforeGrowth  float64 // or 0
}

// NewScanner starts from a list's window as it is now.
func NewScanner(list List, now Window) *Scanner {
	return &Scanner{viewer: viewer{list: list, home: now, activity: list.Activity()}, now: now, Sheet: Sheet{byOrder: !now.Across.Partial}}
}

// Unfilled reports whether some rows were blank or alike, as those are that a list has failed to load.
func (s *Scanner) Unfilled() bool { return s.unfilled }

// Run reads on, and then puts the scroll position back. After Grew it can be run again.
func (s *Scanner) Run(ctx context.Context) error {
	s.Outcome, s.endBeforeGrowth = Interrupted, 0
	err := s.readOn(ctx)
	// Each of these happens at most once.
	for errors.Is(err, errHasty) || errors.Is(err, errNarrowed) {
		s.Sheet, s.last, s.careful = Sheet{byOrder: !s.home.Across.Partial}, nil, s.careful || errors.Is(err, errHasty)
		err = s.readOn(ctx)
	}
	if failed := s.putBack(ctx); err == nil {
		err = failed
	}
	return err
}

func (s *Scanner) readOn(ctx context.Context) (err error) {
	result := fits
	if s.last == nil {
		result, err = s.readFirstStripe(ctx)
	}
	for err == nil && result == fits {
		if s.Enough != nil && s.Enough() {
			return nil
		}
		if s.endBeforeGrowth > 0 && s.last.end() >= s.endBeforeGrowth-s.last.Size {
			s.Outcome = Grew
			return nil
		}
		result, err = s.down.advance(s.now.Down.Offset, *s.last, s.now.Down, func(top float64) (fit, float64, error) { return s.readStripe(ctx, top) })
	}
	if err == nil && result == atEnd {
		s.Outcome = Ended
	} else if err == nil {
		s.Outcome = Stuck
	}
	return err
}

func (s *Scanner) readFirstStripe(ctx context.Context) (fit, error) {
	top := min(max(s.home.Down.Start, 0), s.home.Down.Max)
	if first := (Track{Index: s.From}); s.From > 1 && len(s.home.Rows) > 0 && s.home.Rows[0].Index > 0 && s.isNumberedFromOne() {
		w, err := s.bringRow(ctx, s.home, first)
		if y := placeOf(w.Rows, first); err != nil {
			return tooFar, err
		} else if y >= 0 {
			top, s.Skipped = w.Down.Offset, s.From-1
		}
	}
	result, _, err := s.readStripe(ctx, top)
	return result, err
}

// isNumberedFromOne is false for one page of a longer grid.
func (s *Scanner) isNumberedFromOne() bool {
	middle := s.home.Rows[len(s.home.Rows)/2]
	return middle.Size > 0 && s.home.RowCount > 0 && (s.home.Down.End-s.home.Down.Start)/middle.Size > 0.9*float64(s.home.RowCount)
}

// readStripe takes the rows that follow the sheet's last at one height, if all their columns can be had there.
func (s *Scanner) readStripe(ctx context.Context, top float64) (result fit, slack float64, err error) {
	current, err := s.readBand(ctx, top, 0, nil)
	if err != nil || current.rowFit != fits {
		if s.noteGrowth(current.Window); current.rowFit == atEnd && current.Down.Max > s.now.Down.Max+1 {
			s.now = current.Window
			return fits, 0, err
		}
		return current.rowFit, 0, err
	}
	bands := []band{current}
	for current.Across.Partial && !s.onlyFirstColumns && !current.Across.endsAt(current.lastColumn, current.ColumnCount) {
		from := current
		result, err = s.across.advance(from.Across.Offset, from.lastColumn, from.Across, func(left float64) (_ fit, _ float64, err error) {
			current, err = s.readBand(ctx, top, left, &from)
			return current.columnFit, current.slack, err
		})
		if err != nil || current.rowFit != fits {
			return current.rowFit, 0, err
		}
		if result == atEnd {
			break
		}
		if result != fits {
			return tooFar, 0, nil
		}
		bands = append(bands, current)
	}
	return fits, s.take(bands), nil
}

// take adds the rows that all bands have, and returns how much they all had to spare above them.
func (s *Scanner) take(bands []band) (slack float64) {
	count, slack := len(bands[0].rows), bands[0].Down.End
	for _, each := range bands {
		count, slack = min(count, len(each.rows)), min(slack, spareBefore(each.Rows, each.first))
	}
	known, at := 1, len(s.Rows)
	if s.last == nil {
		known, slack = 0, 0
	}
	for _, each := range bands {
		s.merge(each.Window, each.rows[known:count], at)
	}
	s.noteGrowth(bands[0].Window)
	s.now, s.last = bands[0].Window, &bands[0].rows[count-1].Track
	s.RowCount, s.ColumnCount = s.now.RowCount, s.now.ColumnCount
	return slack
}

// noteGrowth tells a list that loads more near its end from one that only corrects its estimates of rows' heights.
func (s *Scanner) noteGrowth(w Window) {
	before := s.now.Down
	sameCount := w.RowCount > 0 && w.RowCount == s.now.RowCount && s.last != nil && s.last.Index < w.RowCount
	if s.endBeforeGrowth == 0 && !sameCount && w.Down.End-before.End > before.Size && w.Down.Offset > before.End-4*before.Size {
		s.endBeforeGrowth = before.End
	}
}

func (s *Scanner) readBand(ctx context.Context, top, left float64, before *band) (band, error) {
	w, err := s.look(ctx, top, left, func(w Window) bool {
		b := s.bandOf(w, before)
		differs, _ := s.differsFromSheet(b)
		return b.rowFit == fits && b.columnFit == fits && !differs && !b.stopsInSight()
	})
	if err == nil && s.byOrder && w.Across.Partial {
		return band{}, errNarrowed
	}
	b := s.bandOf(w, before)
	differs, isAnother := s.differsFromSheet(b)
	if err == nil && differs && !s.careful {
		err = errHasty
	}
	s.Shifted = s.Shifted || (err == nil && isAnother && before == nil)
	return b, err
}

func (s *Scanner) differsFromSheet(b band) (differs, isAnother bool) {
	if s.last == nil || len(b.rows) == 0 {
		return false, false
	}
	return s.compare(b.Window, b.rows[0], len(s.Rows)-1)
}

// HasRead reports whether a window shows nothing that is new to the scan.
func (s *Scanner) HasRead(w Window) bool {
	return s.Has(w) && w.Down.End < s.now.Down.End+w.Down.Size/2
}
