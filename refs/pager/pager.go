// Package pager finds the way to the next part of a list, and takes it.
package pager

import (
	"context"

	"tabwire/internal/fault"
	"tabwire/internal/lexicon"
	"tabwire/refs"
	"tabwire/refs/script"
)

const digestOp script.Op[script.None, int] = "read.digest"

// Next goes to the next page, and checks that the page changed. Use it within an action.
func Next(ctx context.Context, page *refs.Page) (Way, error) {
	var way Way
	var before int
	err := page.Retry(ctx, func() (err error) {
		if way, err = anyWay(ctx, page); err != nil {
			return err
		}
		if before, err = digestOp.Query(ctx, way.frame, nil); err != nil {
			return err
		}
		return way.Take(ctx, page)
	})
	if err != nil {
		return Way{}, err
	}
	if err := page.Settle(ctx); err != nil {
		return way, err
	}
	return way, page.Retry(ctx, func() error {
		if page.Watch().Navigating() || page.Watch().Effects().Navigated {
			return nil
		}
		after, err := digestOp.Query(ctx, way.frame, nil)
		if err == nil && after == before {
			return refs.NotYet(fault.New("no_effect", "the page is the same as before").WithHint("tabwire snapshot"))
		}
		return err
	})
}

// anyWay is the first way in any frame. Its error says what the page shows in place of one.
func anyWay(ctx context.Context, page *refs.Page) (way Way, err error) {
	err = page.Scope().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		if way.Open() || way.Spent {
			return nil, nil
		}
		found, err := FindWay(ctx, frame, false)
		if way.frame == nil || found.Open() || found.Spent {
			way = found
		}
		return found.frames, err
	})
	switch {
	case err != nil || way.Open():
		return way, err
	case way.Control != nil:
		return way, fault.New("no_next_page", "this is the last page: %s is disabled", way.Control.Label()).WithHint("tabwire back")
	case way.Spent:
		return way, fault.New("no_next_page", "this is the last page: %s", way.end.proof).WithHint("tabwire back")
	case way.suspect != nil:
		return way, fault.New("no_next_page", "%s", way.Doubt(false)).WithHint("tabwire click %s    # if that is the way on", way.suspect.Ref)
	case way.end.counted:
		return way, fault.New("no_next_page", "%s", way.Doubt(false)).WithHint("tabwire snapshot")
	}
	return way, fault.New("no_next_page", "nothing here is known to lead to a next page%s", lexicon.Caveat(way.language)).
		WithHint("tabwire scroll down    # if the page grows as it is scrolled")
}
