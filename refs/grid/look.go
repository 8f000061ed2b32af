package grid

import (
	"context"
	"errors"
	"slices"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/waits"
)

const (
	// The first windows show whether a list draws its rows at once.
	windowsChecked = 4
	// After this many that were the same once the page had settled, blank and equal rows are the data.
	mostFalseAlarms = 5
	lookAgainAfter  = 25 * time.Millisecond
)

// errHasty says that a window was read before the page had filled it, so that earlier ones may have been too.
var errHasty = errors.New("rows changed after they were read")

// viewer scrolls a list and reads its windows. Waiting for the page at each step would take minutes, so it waits only
// where there is a sign that rows come late, and from then on if that has once gone unnoticed.
type viewer struct {
	list        List
	home        Window // as the list was found
	careful     bool
	windows     int
	falseAlarms int
	activity    int
	// unfilled says that some rows still looked like placeholders when the page had settled.
	unfilled bool
}

// look returns the window at a place. One that does not suit is looked at again when the page has settled.
func (v *viewer) look(ctx context.Context, top, left float64, suits func(Window) bool) (Window, error) {
	if err := v.list.Scroll(ctx, v.home, top, left); err != nil {
		return Window{}, err
	}
	if v.windows++; v.careful {
		return v.settled(ctx)
	}
	quick, err := v.read(ctx)
	if err != nil {
		return quick, err
	}
	alarm := slices.ContainsFunc(quick.Rows, func(row Row) bool { return row.Busy }) || (v.falseAlarms < mostFalseAlarms && hasPlaceholders(quick))
	trusted := !alarm && suits(quick)
	if trusted && v.windows > windowsChecked && v.activity == v.list.Activity() {
		return quick, nil
	}
	later, err := v.settled(ctx)
	switch changed := textsDiffer(quick, later); {
	case err == nil && changed && trusted:
		v.careful = true
		return later, errHasty
	case changed:
		v.falseAlarms = 0
	case alarm:
		v.falseAlarms++
	}
	return later, err
}

// read keeps to what is known of the list: near an end, or while it loads, it may draw all that it has room for.
func (v *viewer) read(ctx context.Context) (Window, error) {
	w, err := v.list.Read(ctx)
	// Some grids draw all their columns only while they rest.
	v.home.Across.Partial = v.home.Across.Partial || w.Across.Partial
	w.Down.Partial, w.Across.Partial = v.home.Down.Partial, v.home.Across.Partial
	return w, err
}

func (v *viewer) settled(ctx context.Context) (Window, error) {
	for since := time.Now(); ; {
		if err := v.list.Settle(ctx); err != nil {
			return Window{}, err
		}
		w, err := v.read(ctx)
		w.settled, v.activity = true, v.list.Activity()
		busy := slices.ContainsFunc(w.Rows, func(row Row) bool { return row.Busy })
		awaited := w.TimerPending && (hasPlaceholders(w) || mayGrow(w)) && time.Since(since) < waits.LateRows
		switch {
		case err != nil:
			return w, err
		case busy && time.Since(since) > waits.Request:
			return w, fault.New("timeout", "some rows are still loading").WithHint("tabwire network")
		case !busy && !awaited:
			v.unfilled = v.unfilled || hasPlaceholders(w)
			return w, nil
		}
		select {
		case <-time.After(lookAgainAfter):
		case <-ctx.Done():
		}
	}
}

// mayGrow reports whether a list that does not say how long it is has been drawn to its end.
func mayGrow(w Window) bool {
	return w.Down.Partial && w.RowCount == 0 && len(w.Rows) > 0 && w.Down.endsAt(w.Rows[len(w.Rows)-1].Track, 0)
}

// hasPlaceholders reports whether rows are mostly empty, or say the same as their neighbours: "Loading…".
func hasPlaceholders(w Window) bool {
	for y, row := range w.Rows {
		filled := 0
		for _, cell := range row.Cells {
			if cell != nil && *cell != "" {
				filled++
			}
		}
		if 3*filled < len(w.Columns) || (y > 0 && slices.EqualFunc(row.Cells, w.Rows[y-1].Cells, sameText)) {
			return true
		}
	}
	return len(w.Rows) == 0
}

// textsDiffer compares the cells and names that two windows both have.
func textsDiffer(one, other Window) bool {
	for x, column := range one.Columns {
		otherX := x
		if one.Across.Partial || column.Index != 0 {
			otherX = placeOf(other.Columns, column.Track)
		}
		if otherX < 0 || otherX >= len(other.Columns) {
			continue
		}
		differs := func(row Row) bool {
			y := placeOf(other.Rows, row.Track)
			isLastInLine := y >= 0 && one.Rows[placeOf(one.Rows, row.Track)].cell(x) == row.cell(x)
			return isLastInLine && !sameText(row.cell(x), other.Rows[y].cell(otherX))
		}
		if column.Name != other.Columns[otherX].Name || slices.ContainsFunc(one.Rows, differs) {
			return true
		}
	}
	return false
}

// putBack scrolls the list to where it was found, also when the command's time is up.
func (v *viewer) putBack(ctx context.Context) error {
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = waits.WithGrace(ctx)
		defer cancel()
	}
	return v.list.Scroll(ctx, v.home, v.home.Down.Offset, v.home.Across.Offset)
}

// bring scrolls a row or column into sight, and returns that window. If the list has no such track, it returns the nearest.
func bring[T tracked](wanted Track, w Window, drawn func(Window) ([]T, Range), look func(offset float64, suits func(Window) bool) (Window, error)) (Window, error) {
	has := func(w Window) bool {
		tracks, now := drawn(w)
		return clearly(tracks, now, wanted)
	}
	_, within := drawn(w)
	for low, high := -2.0, within.Max+2; !has(w); {
		tracks, now := drawn(w)
		if len(tracks) == 0 || !now.Partial {
			break
		}
		middle, position := tracks[len(tracks)/2].track(), wanted.Position
		if at := placeOf(tracks, wanted); at >= 0 {
			position = tracks[at].track().Position
		} else if wanted.Index != 0 {
			position = middle.Position + float64(wanted.Index-middle.Index)*middle.Size
		}
		if position > now.Offset+(now.Size+now.Covered-middle.Size)/2 {
			low = now.Offset
		} else {
			high = now.Offset
		}
		// Tracks differ in size, and a very long list scrolls at a smaller scale.
		offset := min(max(position-(now.Size+now.Covered-middle.Size)/2, 0), within.Max)
		if offset <= low+1 || offset >= high-1 {
			offset = (low + high) / 2
		}
		if high-low < 5 {
			break
		}
		var err error
		if w, err = look(offset, has); err != nil && !errors.Is(err, errHasty) {
			return w, err
		}
	}
	return w, nil
}

func (v *viewer) bringRow(ctx context.Context, w Window, row Track) (Window, error) {
	return bring(row, w, func(w Window) ([]Row, Range) { return w.Rows, w.Down }, func(top float64, suits func(Window) bool) (Window, error) {
		return v.look(ctx, top, w.Across.Offset, suits)
	})
}

func (v *viewer) bringColumn(ctx context.Context, w Window, column Track) (Window, error) {
	withCells := func(w Window) (columns []Column, across Range) {
		for x, each := range w.Columns {
			if w.hasCellsIn(x) {
				columns = append(columns, each)
			}
		}
		return columns, w.Across
	}
	return bring(column, w, withCells, func(left float64, suits func(Window) bool) (Window, error) {
		return v.look(ctx, w.Down.Offset, left, suits)
	})
}
