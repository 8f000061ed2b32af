package extract

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"tabwire/internal/fault"
	"tabwire/refs/grid"
)

// A scan stops this long before the deadline, to put the scroll position back and print what it has.
const timeToWindUp = time.Second

// NeedsScan reports whether the page draws only a part of its rows or columns, and the rest is still to be read.
func (h *Harvest) NeedsScan() bool { return h.scanIsDue }

// readList is a list whose rows are read as on a page that draws them all: by fields, or piece by piece.
type readList struct {
	grid.Table
	args rowsArgs
}

func (l readList) Read(ctx context.Context) (grid.Window, error) {
	found, err := rowsOp.Query(ctx, l.Document, l.args)
	if err != nil || found.Window == nil {
		return grid.Window{}, cmp.Or(err, error(fault.New("detached", "the list has left the page")))
	}
	for _, each := range found.Rows {
		if each.At >= 0 {
			found.Window.Rows[each.At].Readings = append(found.Window.Rows[each.At].Readings, each)
		}
	}
	return *found.Window, nil
}

// Scan scrolls through the page's list from its top, takes its rows, and scrolls back. It stops once there are more
// rows than wanted, or more characters, where that is not 0. Use it within an action.
func (h *Harvest) Scan(ctx context.Context, wanted, characters int) error {
	h.scanIsDue = false
	table := grid.Table{Waiter: h.Page.ScrollWaiter(), Document: h.last.frame, Handle: h.last.Window.Holder}
	var list grid.List = table
	if !h.last.WholeTable || h.Fields != nil {
		list = readList{table, rowsArgs{Target: h.Target, Fields: h.Fields, Plan: h.plan, Within: table.Handle}}
	}
	if h.scanner == nil {
		if h.scanner = grid.NewScanner(list, *h.last.Window); h.last.WholeTable && len(h.rows) == 0 {
			h.scanner.From = h.From
		}
	}
	before, outOfTime := len(h.rows), false
	h.scanner.Enough = func() bool {
		outOfTime = time.Until(h.Page.Deadline) < timeToWindUp
		return outOfTime || (wanted+characters > 0 && h.hasScanned(before, wanted, characters))
	}
	err := h.scanner.Run(ctx)
	h.skipped = max(h.skipped, h.scanner.Skipped)
	scanned := h.scannedRows()
	h.last.Rows = slices.DeleteFunc(slices.Clone(scanned), row.isEmpty)
	h.last.blank = len(scanned) - len(h.last.Rows)
	h.last.RowCount, h.last.Collapsed = cmp.Or(h.scanner.RowCount, h.last.RowCount), slices.ContainsFunc(h.scanner.Rows, func(each grid.Row) bool { return each.Collapsed })
	h.takeRows()
	switch effects := h.Page.Watch().Effects(); {
	case outOfTime || (fault.Is(err, "no_answer") && len(h.rows) > before && time.Now().After(h.Page.Deadline)):
		return fault.New("timeout", "the time ran out after %s", h.Progress()).
			WithHint("allow more with --timeout, or go on with --from %d", h.RowAfter(h.Len()))
	case err != nil:
		return err
	case h.scanner.Unfilled() && len(effects.FailedRequests)+len(effects.StillLoading) > 0:
		return fault.New("no_effect", "a request failed or got no answer as the list was scrolled, and some rows are blank or alike").WithHint("tabwire network")
	case len(h.rows) == 0 && h.skipped == 0:
		return h.nothingFound()
	}
	return nil
}

func (h *Harvest) hasScanned(before, wanted, characters int) bool {
	rows := h.scannedRows()
	rows = rows[min(max(h.From-1-before-h.scanner.Skipped, 0), len(rows)):]
	size := 0
	for _, each := range rows {
		size += each.leastSize()
	}
	return (wanted > 0 && len(rows)+max(before-(h.From-1), 0) > wanted) || (characters > 0 && size > characters)
}

// scannedRows makes rows of the scanner's sheet.
func (h *Harvest) scannedRows() (rows []row) {
	sheet := &h.scanner.Sheet
	order, names := sheet.ColumnOrder(), []string{}
	for _, x := range order {
		names = append(names, sheet.Columns[x].Name)
	}
	for y, drawn := range sheet.Rows {
		texts := make([]string, len(order))
		whole := row{Names: names, Values: make([]*string, len(order))}
		for i, x := range order {
			texts[i] = sheet.Text(y, x)
			whole.Values[i] = &texts[i]
		}
		whole.Identity = strconv.Itoa(drawn.Index) + "\n" + strings.Join(texts, "\n")
		switch {
		case !h.last.IsTable:
			for _, reading := range drawn.Readings {
				rows = append(rows, reading.(row))
			}
		case len(drawn.Readings) == 0 && !h.last.WholeTable:
		case h.Fields != nil:
			rows = append(rows, row{Identity: whole.Identity, Values: firstValues(drawn.Readings, len(h.Fields))})
		default:
			rows = append(rows, whole)
		}
	}
	return rows
}

// firstValues joins what was read of a row's fields at several positions, and in its pinned parts.
func firstValues(readings []any, fields int) []*string {
	values := make([]*string, fields)
	for _, reading := range readings {
		for i, value := range reading.(row).Values {
			values[i] = cmp.Or(values[i], value)
		}
	}
	return values
}
