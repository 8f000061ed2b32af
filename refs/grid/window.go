// Package grid reads lists and data grids that draw only what is in sight: it scrolls through them, puts their rows
// together, and finds a cell by its row and column.
package grid

import (
	"context"
	"math"
	"slices"

	"tabwire/refs/script"
)

const (
	windowOp script.Op[tableArgs, Window]       = "grid.window"
	scrollOp script.Op[scrollArgs, script.None] = "grid.scroll"
	// ExportsOp is run by the read bundle. It is declared for its name.
	ExportsOp script.Op[script.None, any] = "grid.exports"
	// LayOutsOp is run by the view, likewise.
	LayOutsOp script.Op[script.None, any] = "grid.layOuts"
)

// Handle names an element to the script, which needs no ref for that.
type Handle int

type tableArgs struct {
	Table Handle `json:"table"`
}

type scrollArgs struct {
	Down   *move `json:"down,omitempty"`
	Across *move `json:"across,omitempty"`
}

type move struct {
	Scroller Handle  `json:"scroller"`
	Offset   float64 `json:"offset"`
}

// Window is what a list or grid draws at one scroll position. A list has one column.
type Window struct {
	Holder  Handle   `json:"holder"`
	Rows    []Row    `json:"rows"`
	Columns []Column `json:"columns"`
	Down    Range    `json:"down"`
	Across  Range    `json:"across"`
	// RowCount and ColumnCount are what the grid declares, or 0.
	RowCount    int `json:"rowCount"`
	ColumnCount int `json:"columnCount"`
	// TimerPending says that the page has set a timeout that may yet draw something.
	TimerPending bool `json:"timerPending"`

	settled bool // whether the page had finished reacting to the scroll
}

// Range is one direction of scrolling, in pixels from where the scroller's content starts.
type Range struct {
	Scroller Handle  `json:"scroller"`
	Offset   float64 `json:"offset"`
	Max      float64 `json:"max"`
	Size     float64 `json:"size"` // of what is in sight
	Start    float64 `json:"start"`
	End      float64 `json:"end"`
	// Covered is how much of what is in sight lies under the header, or under pinned tracks.
	Covered float64 `json:"covered"`
	// Partial says that room is kept for rows or columns that are not drawn.
	Partial bool `json:"partial"`
}

// Track is a row's or a column's place.
type Track struct {
	Index    int     `json:"index"` // from 1, or 0 where the grid gives none
	Position float64 `json:"position"`
	Size     float64 `json:"size"`
	Pinned   bool    `json:"pinned"`
	// Follows says that nothing is missing between it and the one before.
	Follows bool `json:"follows"`
}

// Column is one that is drawn.
type Column struct {
	Track
	Name string `json:"name"`
	// Margin says that it only numbers the rows.
	Margin bool `json:"margin"`
}

// Row is one that is drawn.
type Row struct {
	Track
	Cells     []*string `json:"cells"` // nil where none is drawn
	Busy      bool      `json:"busy"`
	Collapsed bool      `json:"collapsed"`
	// Readings is for whatever else a List's reader makes of the row. A scan keeps those of every window.
	Readings []any `json:"-"`

	number int // as a target counts rows
	place  int // in its sheet
}

// Partial reports whether the window is less than the whole.
func (w Window) Partial() bool { return w.Down.Partial || w.Across.Partial }

func (t Track) track() Track { return t }

func (t Track) end() float64 { return t.Position + t.Size }

func (t Track) is(other Track) bool {
	if t.Index != 0 && other.Index != 0 {
		return t.Index == other.Index
	}
	return math.Abs(t.Position-other.Position) <= min(t.Size, other.Size)/2
}

type tracked interface{ track() Track }

// placeOf finds a track among those drawn, or returns -1. Of cards side by side it is the last.
func placeOf[T tracked](drawn []T, wanted Track) int {
	for i, each := range slices.Backward(drawn) {
		if each.track().is(wanted) {
			return i
		}
	}
	return -1
}

func (r Range) shows(t Track) bool {
	return !r.Partial || t.Pinned || (t.end() > r.Offset+1 && t.Position < r.Offset+r.Size-1)
}

// showsClearly reports whether a pointer could reach a track, as far as that is up to the grid's scrolling.
func (r Range) showsClearly(t Track) bool {
	middle := t.Position + min(t.Size, r.Size)/2
	return !r.Partial || t.Pinned || (middle > r.Offset+r.Covered+t.Size/4 && middle < r.Offset+r.Size-min(t.Size, r.Size)/4)
}

// clearly reports whether a track is drawn, and shown clearly.
func clearly[T tracked](drawn []T, within Range, wanted Track) bool {
	at := placeOf(drawn, wanted)
	return at >= 0 && within.showsClearly(drawn[at].track())
}

// endsAt reports whether scrolling could bring nothing after a track.
func (r Range) endsAt(t Track, count int) bool {
	return r.Offset >= r.Max-1 || (t.Index > 0 && t.Index == count) || (count == 0 && t.end() >= r.End-1)
}

func (r Row) cell(x int) *string {
	if x < len(r.Cells) {
		return r.Cells[x]
	}
	return nil
}

// isBlank reports whether no cell says anything.
func (r Row) isBlank() bool {
	return !slices.ContainsFunc(r.Cells, func(cell *string) bool { return cell != nil && *cell != "" })
}

func sameText(one, other *string) bool { return one == nil || other == nil || *one == *other }

// List is a list or grid in a page.
type List interface {
	Read(ctx context.Context) (Window, error)
	// Scroll waits only for the drawing that follows at once.
	Scroll(ctx context.Context, from Window, top, left float64) error
	Waiter
}

// Waiter is the action under way.
type Waiter interface {
	// Settle waits for all that the page does.
	Settle(ctx context.Context) error
	// Activity changes whenever the page starts or ends a request.
	Activity() int
}

// Table is a List that is read by its cells.
type Table struct {
	Waiter
	Document script.Document
	Handle   Handle
}

// Read returns the table's window.
func (t Table) Read(ctx context.Context) (Window, error) {
	return windowOp.Query(ctx, t.Document, tableArgs{t.Handle})
}

// Scroll moves only in the directions in which the window is partial.
func (t Table) Scroll(ctx context.Context, from Window, top, left float64) error {
	var args scrollArgs
	if from.Down.Partial {
		args.Down = &move{from.Down.Scroller, top}
	}
	if from.Across.Partial {
		args.Across = &move{from.Across.Scroller, left}
	}
	_, err := scrollOp.Query(ctx, t.Document, args)
	return err
}
