package refs

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/internal/fault"
	"tabwire/refs/locator"
)

// cutPlaces takes each nth=N off the end of a frame's name, as in "nth=0 >> nth=1" or "/pay >> nth=0".
func cutPlaces(name string) (rest string, places []int) {
	parts := locator.SplitSteps(name)
	for ; len(parts) > 0; parts = parts[:len(parts)-1] {
		digits, isPlace := strings.CutPrefix(parts[len(parts)-1], "nth=")
		place, err := strconv.ParseUint(digits, 10, 16)
		if !isPlace || err != nil {
			break
		}
		places = slices.Insert(places, 0, int(place))
	}
	return strings.Join(parts, " >> "), places
}

// enterPlaces narrows the scope to a frame inside it. It counts as the Recorder of DevTools does: first the frames of
// the same site, hidden or not, and then the others.
func (p *Page) enterPlaces(ctx context.Context, places []int) error {
	// A frame counts as one of the same site until it has a document. A lazy one may never get any.
	outer, loadsUntil := p.scope, time.Now().Add(p.ElementTimeout/2)
	return p.Retry(ctx, func() error {
		p.scope = outer
		for _, place := range places {
			ids, loading, err := p.scope.childrenInOrder(ctx)
			if err == nil && loading && time.Now().Before(loadsUntil) {
				err = NotYet(fault.New("no_frame", "a frame is still loading, so nth=%d is not known", place).WithHint("allow more time with --timeout"))
			} else if err == nil && place >= len(ids) {
				err = NotYet(fault.New("no_frame", "there is no frame at nth=%d, of %d", place, len(ids)).WithHint("tabwire list --frames"))
			}
			if err != nil {
				return err
			}
			child, err := p.scope.Child(ctx, ids[place])
			if err != nil {
				return err
			}
			p.scope = child
		}
		return nil
	})
}

func (f *Frame) childrenInOrder(ctx context.Context) (ids []string, loading bool, err error) {
	visible, err := f.ChildIDs(ctx)
	if err != nil {
		return nil, false, err
	}
	answer, err := f.Session.Call(ctx, "Page.getFrameTree", nil)
	for _, frame := range cdp.FramesFrom(answer) {
		if parent := frame.Get("parentId").Str; parent != "" && (parent == f.ID || (f.Parent == nil && parent == f.page.Tab.MainFrame())) {
			ids, loading = append(ids, frame.Get("id").Str), loading || frame.Get("url").Str == ""
		}
	}
	return append(ids, slices.DeleteFunc(visible, func(id string) bool { return slices.Contains(ids, id) })...), loading, err
}
