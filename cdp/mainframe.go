package cdp

import (
	"context"
	"maps"
)

// MainFrame returns the id of a tab's top frame, as far as it is known. That is the tab's own id until a prerendered
// page takes the frame's place, which the browser does not announce.
func (s *Session) MainFrame() string {
	if moved := s.mainFrame.Load(); moved != nil {
		return *moved
	}
	return s.targetID
}

// SetMainFrame takes note of the top frame's id.
func (s *Session) SetMainFrame(frameID string) { s.mainFrame.Store(&frameID) }

// FindMainFrame asks the page for its top frame.
func (s *Session) FindMainFrame(ctx context.Context) error {
	tree, err := s.Call(ctx, "Page.getFrameTree", nil)
	if err == nil {
		s.SetMainFrame(tree.Get("frameTree.frame.id").Str)
	}
	return err
}

// CreateWorld sends Page.createIsolatedWorld. The tab's id stands for its top frame, whichever that is by now.
func (s *Session) CreateWorld(frameID string, params Params) *Pending {
	create := func(frameID string) *Pending {
		own := maps.Clone(params)
		own["frameId"] = frameID
		return s.Send("Page.createIsolatedWorld", own)
	}
	if frameID != s.targetID {
		return create(frameID)
	}
	first, outcome := create(s.MainFrame()), &Pending{method: "Page.createIsolatedWorld", done: make(chan struct{})}
	go func() {
		// Every call ends with the connection at the latest.
		ctx := context.Background()
		world, err := first.Wait(ctx)
		if Refused(err, "No frame for given id") && s.FindMainFrame(ctx) == nil {
			world, err = create(s.MainFrame()).Wait(ctx)
		}
		outcome.finish(world, err)
	}()
	return outcome
}
