// Package pager finds the way to the next part of a list, and takes it.
package pager

import (
	"context"
	"strings"

	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	wayOp    script.Op[wayArgs, Way]     = "read.nextPage"
	digestOp script.Op[script.None, int] = "read.digest"
)

type wayArgs struct {
	NearRows bool `json:"nearRows"`
}

// Way is how to get to a page's next part.
type Way struct {
	Control *view.Control `json:"control"`
	// URL is where the document's head says that the next page is, if it shows no control for it.
	URL string `json:"url"`
	// Loads says that the control adds to this page.
	Loads bool `json:"loads"`
	// Spent says that the control is disabled, as on the last page.
	Spent  bool     `json:"spent"`
	Frames []string `json:"frames"`

	frame *refs.Frame
}

// FindWay looks in one frame. With nearRows it prefers the way that belongs to the rows last read there.
func FindWay(ctx context.Context, frame *refs.Frame, nearRows bool) (Way, error) {
	way, err := wayOp.Call(ctx, frame, wayArgs{nearRows})
	way.frame = frame
	if frame.Parent != nil || !strings.HasPrefix(way.URL, "http") {
		way.URL = ""
	}
	return way, err
}

// Open reports whether the way can be taken.
func (w Way) Open() bool { return (w.Control != nil && !w.Spent) || w.URL != "" }

// Element is the control, or nil.
func (w Way) Element() *refs.Element {
	if w.Control == nil {
		return nil
	}
	return &refs.Element{Control: *w.Control, Frame: w.frame, Visible: true}
}

// Take makes one attempt to go that way. Use it within an action and Retry.
func (w Way) Take(ctx context.Context, page *refs.Page) error {
	if w.Control == nil {
		return page.Tab.Navigate(ctx, w.URL)
	}
	return w.Element().Click(ctx, refs.Click{})
}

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

func anyWay(ctx context.Context, page *refs.Page) (way Way, err error) {
	err = page.Scope().Descend(ctx, func(frame *refs.Frame) (children []string, err error) {
		if way.Control == nil && way.URL == "" {
			way, err = FindWay(ctx, frame, false)
			children = way.Frames
		}
		return children, err
	})
	switch {
	case err != nil || way.Open():
		return way, err
	case way.Spent:
		return way, fault.New("no_next_page", "this is the last page: %s is disabled", way.Control.Label()).WithHint("tabwire back")
	}
	return way, fault.New("no_next_page", "nothing here leads to a next page").WithHint("tabwire scroll down    # if the page grows as it is scrolled")
}
