// Package extract reads a page's repeated rows as data, and follows them over further pages.
package extract

import (
	"context"
	"encoding/json"
	"slices"

	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

const rowsOp script.Op[rowsArgs, batch] = "read.rows"

type rowsArgs struct {
	Target *locator.Locator `json:"target,omitempty"`
	Fields []Field          `json:"fields,omitempty"`
	Plan   json.RawMessage  `json:"plan,omitempty"`
}

// row is one row as the script read it: Values by field or under Names, or else Pieces.
type row struct {
	Identity string    `json:"identity"`
	Names    []string  `json:"names"`
	Values   []*string `json:"values"`
	Pieces   []piece   `json:"pieces"`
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

	frame *refs.Frame
}

// Harvest gathers rows from one page after another.
type Harvest struct {
	Page   *refs.Page
	Target *locator.Locator // the rows or their container; nil to find them
	Fields []Field
	// Doubt says why the list may go on, although no way onward can be taken.
	Doubt string

	rows     []row
	seen     map[string]int // how many rows of each identity were taken
	last     batch
	plan     json.RawMessage
	paged    bool // whether a next link has led on, so that the lack of one is the end
	followed bool // whether any way has
}

// Len counts the rows so far.
func (h *Harvest) Len() int { return len(h.rows) }

// Start waits for the first page's rows, and takes them. It does not wake the tab.
func (h *Harvest) Start(ctx context.Context) error {
	h.seen = map[string]int{}
	return h.Page.Retry(ctx, func() error {
		if err := h.pinTarget(ctx); err != nil {
			return err
		}
		if err := h.read(ctx); err != nil {
			return err
		}
		if h.take(); len(h.rows) == 0 {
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

// read keeps the rows of the frame that has the weightiest.
func (h *Harvest) read(ctx context.Context) error {
	args := rowsArgs{Target: h.Target, Fields: h.Fields, Plan: h.plan}
	h.last = batch{}
	return h.Page.Scope().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		found, err := rowsOp.Call(ctx, frame, args)
		if found.frame = frame; err != nil {
			return nil, err
		}
		found.Rows = slices.DeleteFunc(found.Rows, row.isEmpty)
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

func (h *Harvest) take() {
	for _, each := range h.fresh() {
		h.seen[each.Identity]++
		h.rows = append(h.rows, each)
	}
}

// Table is the rows so far, or the first limit of them if that is not 0.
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
	if limit > 0 {
		table.Rows = table.Rows[:min(limit, len(table.Rows))]
	}
	return table
}
