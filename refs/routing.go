package refs

import (
	"context"
	"time"

	"tabwire/cdp/tab"
	"tabwire/internal/waits"
	"tabwire/refs/script"
)

const (
	expectPointerOp script.Op[tab.Point, script.None] = "frames.expectPointer"
	heardPointerOp  script.Op[script.None, bool]      = "frames.heardPointer"
)

// awaitRouting returns once the browser sends the pointer's events at a spot to this frame. It chooses among processes
// by the last picture that it drew, which in a hidden tab can be a second old, so a press could go to a cross-site
// frame that has since moved away. A move can be repeated until the page hears of it, and a press cannot.
func (f *Frame) awaitRouting(ctx context.Context, mouse tab.Mouse, sent, local tab.Point) error {
	if split, err := f.page.Tab.HasCrossSiteFrames(ctx); err != nil || !split {
		return err
	}
	if err := expectPointerOp.Do(ctx, f, local); err != nil {
		return err
	}
	// A page can hide its events. The guard of the input that follows has the last word.
	for giveUp := time.Now().Add(waits.Routing); time.Now().Before(giveUp); {
		// A page hears of the move that enters its frame too, so that one must not be at the spot.
		mouse.Move(tab.Point{X: sent.X + 2, Y: sent.Y}, false)
		mouse.Move(sent, false)
		if heard, err := heardPointerOp.Call(ctx, f, nil); heard || err != nil {
			return err
		}
	}
	return nil
}
