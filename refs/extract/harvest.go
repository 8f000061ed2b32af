// Package extract reads a page's repeated rows as data, and follows them over further pages.
package extract

import (
	"context"
	"encoding/json"
	"slices"
	"unicode/utf8"

	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/grid"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

const rowsOp script.Op[rowsArgs, batch] = "read.rows"

type rowsArgs struct {
	Target *locator.Locator `json:"target,omitempty"`
	Fields []Field          `json:"fields,omitempty"`
	Plan   json.RawMessage  `json:"plan,omitempty"`
	Within grid.Handle      `json:"within,omitempty"` // the list that is being scanned
	Most   int              `json:"most,omitempty"`   // the rows that are worth reading
}

// However few rows are wanted, the columns are worked out from this many.
const sampleRows = 1000

// row is one row as the script read it: Values by field or under Names, or else Pieces.
type row struct {
	Identity string    `json:"identity"`
	Names    []string  `json:"names"`
	Values   []*string `json:"values"`
	Pieces   []piece   `json:"pieces"`
	At       int       `json:"at"` // its place in the batch's window, or -1
}

// leastSize is no more than the characters that the row takes in any output.
func (r row) leastSize() (size int) {
	for _, value := range r.Values {
		if size++; value != nil {
			size += utf8.RuneCountInString(*value)
		}
	}
	for _, each := range r.Pieces {
		if !each.Fragment {
			size += utf8.RuneCountInString(each.Text)
		}
	}
	return size
}

func (r row) isEmpty() bool {
	if r.Names != nil {
		return !slices.ContainsFunc(r.Values, func(value *string) bool { return *value != "" })
	}
	return len(r.Pieces) == 0 && !slices.ContainsFunc(r.Values, func(value *string) bool { return value != nil })
}

// batch is the rows that one document shows at one time.
type batch struct {
	Rows    []row           `json:"rows"`
	Score   float64         `json:"score"`
	Plan    json.RawMessage `json:"plan"` // handed back, so that later pages are read alike
	Matches int             `json:"matchCount"`
	Scrolls bool            `json:"scrolls"`
	Frames  []string        `json:"frames"`
	// Abridged says that the page has more rows than were asked for.
	Abridged bool `json:"abridged"`

	IsTable     bool `json:"isTable"`
	WholeTable  bool `json:"wholeTable"` // and not those of its rows that a target names
	Columns     int  `json:"columns"`
	RowCount    int  `json:"rowCount"` // as declared, or 0
	ColumnCount int  `json:"columnCount"`
	Collapsed   bool `json:"collapsed"` // whether any row is
	// Window is set if the list draws only a part of itself, and SeveralPartial if that holds for one of several.
	Window         *grid.Window `json:"window"`
	SeveralPartial bool         `json:"severalPartial"`
	// Editing says that it has no Window only because a cell's editor is open.
	Editing bool `json:"editing"`

	frame *refs.Frame
	blank int // the empty rows that were left out
}

// Harvest gathers rows from one page after another.
type Harvest struct {
	Page   *refs.Page
	Target *locator.Locator // the rows or their container; nil to find them
	Fields []Field
	// From is the number of the first row that is wanted.
	From int
	// Enough is a number of rows beyond which none is wanted, or 0. Columns are those that must be found.
	Enough  int
	Columns []string

	rows     []row
	seen     map[string]int // how many rows of each identity were taken
	last     batch
	plan     json.RawMessage
	paged    bool   // whether a next link has led on, so that the lack of one is the end
	followed bool   // whether any way has
	spent    bool   // whether the pager shows that this is the last page
	doubt    string // why the list may go on, although no way onward can be taken

	scanner            *grid.Scanner // the last page's, if that was scanned
	scanIsDue          bool
	total              int // as declared, or 0
	skipped, blank     int // rows that were passed over for From, and empty ones
	pageStart          int // the place of the first row that the tab still shows
	shifted, collapsed bool
}

// Len counts the wanted rows so far.
func (h *Harvest) Len() int { return len(h.rows) - h.unwanted() }

func (h *Harvest) unwanted() int { return min(max(h.From-1-h.skipped, 0), len(h.rows)) }

// RowAfter is the From that goes on after a number of the wanted rows, on the page that the tab shows.
func (h *Harvest) RowAfter(count int) int {
	return max(h.skipped+h.unwanted()+count-h.pageStart, 0) + 1
}

// Start waits for the first page's rows, and takes them. It does not wake the tab.
func (h *Harvest) Start(ctx context.Context) error {
	h.seen = map[string]int{}
	return h.Page.Retry(ctx, func() error {
		if err := h.pinTarget(ctx); err != nil {
			return err
		}
		if err := h.readEnough(ctx); err != nil {
			return err
		}
		if h.take(); len(h.rows) == 0 && !h.scanIsDue {
			return h.nothingFound()
		}
		h.plan = h.last.Plan
		return nil
	})
}

// pinTarget turns a target that only Go can resolve, or that may be stale, into a ref.
func (h *Harvest) pinTarget(ctx context.Context) error {
	if h.Target == nil || (h.Target.Nth == nil && h.Target.Point == nil && (h.Target.RefNumber() == 0 || len(h.Target.Steps) > 1)) {
		return nil
	}
	element, err := h.Page.One(ctx, *h.Target)
	if err == nil {
		h.Target = new(locator.Ref(int(element.Ref)))
	}
	return err
}

func (h *Harvest) nothingFound() error {
	switch {
	case h.Target != nil && h.last.Matches == 0:
		return refs.NotYet(fault.New("not_found", "nothing visible matches %s", h.Target).WithHint("tabwire extract    # finds the rows itself"))
	case h.Fields != nil:
		return refs.NotYet(fault.New("no_rows", "no row has any of the fields").WithHint("leave out --field to see what the rows hold"))
	}
	return refs.NotYet(fault.New("no_rows", "found no repeated rows").WithHint("name them, as in tabwire extract .result, or use tabwire read"))
}

// readEnough reads only the start of a long list, unless that turns out not to do.
func (h *Harvest) readEnough(ctx context.Context) error {
	if h.Enough == 0 {
		return h.read(ctx)
	}
	if err := h.readAtMost(ctx, h.From+h.Enough+sampleRows); err != nil || !h.last.Abridged {
		return err
	}
	sample := Harvest{Fields: h.Fields, rows: h.last.Rows}
	if _, unknown := sample.Table(1).Only(h.Columns); unknown != nil || h.last.Window != nil || len(h.last.Rows) < h.From+h.Enough {
		return h.read(ctx)
	}
	return nil
}

func (h *Harvest) read(ctx context.Context) error { return h.readAtMost(ctx, 0) }

// readAtMost keeps the rows of the frame that has the weightiest.
func (h *Harvest) readAtMost(ctx context.Context, most int) error {
	args := rowsArgs{Target: h.Target, Fields: h.Fields, Plan: h.plan, Most: most}
	h.last = batch{}
	return h.Page.Scope().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		found, err := rowsOp.Call(ctx, frame, args)
		if found.frame = frame; err != nil {
			return nil, err
		}
		drawn := len(found.Rows)
		found.Rows = slices.DeleteFunc(found.Rows, row.isEmpty)
		found.blank = drawn - len(found.Rows)
		if h.last.frame == nil || (len(found.Rows) > 0 && (len(h.last.Rows) == 0 || found.Score > h.last.Score)) {
			h.last = found
		}
		return found.Frames, nil
	})
}

// fresh lists the last batch's rows that were not taken before. Rows that look alike within a batch all count.
func (h *Harvest) fresh() (rows []row) {
	counts := map[string]int{}
	for _, each := range h.last.Rows {
		if counts[each.Identity]++; counts[each.Identity] > h.seen[each.Identity] {
			rows = append(rows, each)
		}
	}
	return rows
}

// hasNews reports whether the last batch has rows that were not taken, or shows a list that is to be scanned.
func (h *Harvest) hasNews() bool {
	if window := h.last.Window; window != nil {
		return len(h.last.Rows) > 0 && (h.scanner == nil || !h.scanner.HasRead(*window))
	}
	return len(h.fresh()) > 0
}

// take adds the last batch's rows, unless they are only a part of their list.
func (h *Harvest) take() {
	if h.last.Window == nil {
		h.scanner = nil
		h.takeRows()
	} else if h.scanIsDue = h.hasNews() || (h.last.blank > 0 && h.scanner == nil); h.scanIsDue {
		h.scanner = nil
	}
}

func (h *Harvest) takeRows() {
	if h.last.WholeTable || (!h.last.IsTable && (h.Target == nil || h.Target.Text == "")) {
		h.total, h.blank = h.last.RowCount, h.last.blank
	}
	h.collapsed = h.collapsed || h.last.Collapsed
	h.shifted = h.shifted || (h.scanner != nil && h.scanner.Shifted)
	for _, each := range h.fresh() {
		h.seen[each.Identity]++
		h.rows = append(h.rows, each)
	}
}

// Table is the wanted rows so far, or the first limit of them if that is not 0.
func (h *Harvest) Table(limit int) Table {
	var table Table
	switch {
	case h.Fields != nil:
		for _, field := range h.Fields {
			table.Columns = append(table.Columns, field.Name)
		}
		for _, each := range h.rows {
			table.Rows = append(table.Rows, each.Values)
		}
	case slices.ContainsFunc(h.rows, func(each row) bool { return each.Names != nil }):
		table = headedTable(h.rows)
	default:
		table = inferTable(h.rows)
	}
	if table.Rows = table.Rows[h.unwanted():]; limit > 0 {
		table.Rows = table.Rows[:min(limit, len(table.Rows))]
	}
	return table
}
