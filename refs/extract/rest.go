package extract

import (
	"context"
	"fmt"

	"tabwire/refs/grid"
)

// Rest is what is known of the rows that were not read.
type Rest struct {
	// More is false only on evidence of the end, and nil without evidence either way.
	More *bool
	// Why says what the evidence lacks, or how to get the rest.
	Why string
	// NeedsScrolling says that scrolling on would tell.
	NeedsScrolling bool
}

func more(how string) Rest { return Rest{More: new(true), Why: how} }

// Total is the number of rows that the grid or list declares, or 0.
func (h *Harvest) Total() int { return h.total }

// Progress says how many rows were read, and of how many.
func (h *Harvest) Progress() string {
	if h.total > h.met() {
		return fmt.Sprintf("%d of %d rows", h.met(), h.total)
	}
	return fmt.Sprintf("%d rows", h.met())
}

func (h *Harvest) met() int { return h.skipped + h.blank + len(h.rows) }

// Rest weighs the evidence. triedOnward says that going on has brought nothing.
func (h *Harvest) Rest(ctx context.Context, triedOnward bool) (Rest, error) {
	switch scan := h.scanner; {
	case h.last.Abridged, scan != nil && scan.Outcome == grid.Interrupted:
		return more("--from N goes on"), nil
	case scan != nil && scan.Outcome == grid.Grew:
		return more("the list loads more as it is scrolled, which --pages N follows"), nil
	}
	isSpent, isCounted := h.spent, h.total > 0 && h.met() >= h.total
	if !triedOnward {
		h.followed = h.followed || isCounted
		way, err := h.findWay(ctx)
		if err != nil {
			return Rest{}, err
		}
		if isSpent = way.Spent; way.Open() {
			return more("--pages N goes on from the page that the tab shows"), nil
		}
	}
	if doubt := h.doubtOfRows(); doubt != "" {
		return Rest{Why: doubt}, nil
	}
	switch {
	case h.total > h.met() && isSpent:
		return Rest{Why: fmt.Sprintf("this is the last page, and the grid counts %d rows", h.total)}, nil
	case h.total > h.met():
		return more(fmt.Sprintf("the grid counts %d rows, and no way to the others was found", h.total)), nil
	case h.doubt != "":
		return Rest{Why: h.doubt}, nil
	case triedOnward || isCounted || isSpent || h.paged || h.scanner != nil || !h.last.Scrolls:
		return Rest{More: new(false)}, nil
	}
	return Rest{Why: "the page may load more as it is scrolled, which --pages N tries", NeedsScrolling: true}, nil
}

// doubtOfRows is what speaks against the rows being whole, whatever follows them.
func (h *Harvest) doubtOfRows() string {
	columns := h.last.Columns
	if h.scanner != nil {
		columns = len(h.scanner.Columns)
	}
	switch {
	case h.scanner != nil && h.scanner.Outcome == grid.Stuck:
		return "the list keeps room for more, and scrolling did not draw it"
	case h.last.Editing:
		return "a cell is being edited, so the grid was not scrolled; press Enter or Escape first"
	case h.shifted:
		return "rows changed their places while they were read"
	case h.last.SeveralPartial:
		return "the target means several grids, which draw only a part of their rows; name one"
	case h.last.ColumnCount > columns && h.Fields == nil:
		return fmt.Sprintf("the grid counts %d columns, and draws only %d", h.last.ColumnCount, columns)
	case h.collapsed:
		return "some rows are collapsed, and those inside them were not read"
	}
	return ""
}
