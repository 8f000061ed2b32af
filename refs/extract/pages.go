package extract

import (
	"cmp"
	"context"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/waits"
	"tabwire/refs"
	"tabwire/refs/grid"
	"tabwire/refs/interstitial"
	"tabwire/refs/pager"
	"tabwire/refs/script"
)

const (
	scrollOnOp       script.Op[scrollOnArgs, script.None] = "read.scrollOn"
	showsProgressOp  script.Op[script.None, bool]         = "read.showsProgress"
	showsEmptyListOp script.Op[rowsArgs, bool]            = "read.showsEmptyList"
)

type scrollOnArgs struct {
	ToEnd bool `json:"toEnd"`
}

// Advance goes on by a next link, a load-more button or scrolling, and takes the new rows. It reports whether there
// were any. Use it within an action.
func (h *Harvest) Advance(ctx context.Context) (bool, error) {
	if h.scanIsDue = h.scanner != nil && h.scanner.Outcome == grid.Grew; h.scanIsDue {
		return true, nil
	}
	var way pager.Way
	since := time.Now()
	err := h.Page.Retry(ctx, func() (err error) {
		switch way, err = h.findWay(ctx); {
		case err == nil && way.Open():
			return way.Take(ctx, h.Page)
		case err == nil && way.Loads:
			return linger(since) // it may be disabled only while it works
		}
		return err
	})
	switch {
	case err != nil:
	case way.Open():
		h.paged = !way.Loads
		err = h.awaitRows(ctx)
	case way.Spent || h.paged || h.scanner != nil || h.last.Editing:
		return false, nil
	default:
		err = h.scrollForRows(ctx)
	}
	before := len(h.rows)
	if err != nil || !h.hasNews() {
		return false, err
	}
	if h.take(); h.paged {
		h.pageStart = h.skipped + before
	}
	return true, nil
}

// findWay also notes what speaks against this being the list's end.
func (h *Harvest) findWay(ctx context.Context) (pager.Way, error) {
	way, err := pager.FindWay(ctx, h.last.frame, true)
	h.doubt, h.spent, h.followed = way.Doubt(h.followed), way.Spent, h.followed || way.Open()
	return way, err
}

// awaitRows waits for what a press brings. Nothing new is the end only where the page shows that it is.
func (h *Harvest) awaitRows(ctx context.Context) error {
	if err := h.Page.Settle(ctx); err != nil {
		return err
	}
	since := time.Now()
	return h.Page.Retry(ctx, func() error {
		if err := h.read(ctx); err != nil || h.hasNews() {
			return err
		}
		effects := h.Page.Watch().Effects()
		if wall, err := interstitial.Detect(ctx, h.Page, effects.Status); err != nil || (wall.Found() && effects.Navigated) {
			return walled(wall, err)
		}
		way, err := h.findWay(ctx)
		ended := !way.Open()
		if len(h.last.Rows) == 0 {
			ended = effects.Navigated && (way.Spent || h.showsEmptyList(ctx))
		}
		if err != nil || (ended && len(effects.FailedRequests) == 0 && len(effects.StillLoading) == 0 && !h.isBusy(ctx)) {
			return cmp.Or(err, linger(since))
		}
		return refs.NotYet(fault.New("no_effect", "going on to the next page brought no new rows, so the list may not be complete").WithHint("tabwire snapshot"))
	})
}

func (h *Harvest) showsEmptyList(ctx context.Context) bool {
	empty, err := showsEmptyListOp.Query(ctx, h.last.frame, rowsArgs{Plan: h.plan})
	return err == nil && empty
}

func (h *Harvest) isBusy(ctx context.Context) bool {
	busy, err := showsProgressOp.Query(ctx, h.last.frame, nil)
	return err != nil || busy
}

func walled(wall interstitial.Kind, err error) error {
	if err != nil {
		return err
	}
	return fault.New("walled", "the next page is not the list: %s", wall.Reason).WithHint("tabwire snapshot")
}

// scrollForRows scrolls until there are new rows, or the end stays the end.
func (h *Harvest) scrollForRows(ctx context.Context) error {
	for _, toEnd := range []bool{false, true} {
		if err := scrollOnOp.Do(ctx, h.last.frame, scrollOnArgs{toEnd}); err != nil {
			return err
		}
		h.Page.Redraw()
		if err := h.Page.Settle(ctx); err != nil {
			return err
		}
		if err := h.read(ctx); err != nil || h.hasNews() {
			return err
		}
	}
	since := time.Now()
	return h.Page.Retry(ctx, func() error {
		if err := h.read(ctx); err != nil || h.hasNews() {
			return err
		}
		if err := linger(since); err != nil {
			return err
		}
		if len(h.Page.Watch().Effects().FailedRequests) > 0 {
			return fault.New("no_effect", "a request failed as the list was scrolled, so it may not be complete").WithHint("tabwire network")
		}
		return nil
	})
}

// linger keeps a retry going until late rows have had their time.
func linger(since time.Time) error {
	if time.Since(since) >= waits.LateRows {
		return nil
	}
	return refs.NotYet(fault.New("timeout", "the list may still be loading").WithHint("allow more time with --timeout"))
}

// Peek scrolls on to see whether more rows come, without taking them. Use it within an action.
func (h *Harvest) Peek(ctx context.Context) (bool, error) {
	err := h.scrollForRows(ctx)
	return h.hasNews(), err
}
