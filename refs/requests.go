package refs

import (
	"context"
	"slices"

	"tabwire/cdp"
	"tabwire/cdp/traffic"
)

// storeRequests goes ahead of each call into a document, so that what an action has loaded is there before it ends.
func (f *Frame) storeRequests() {
	if f.Parent == nil {
		f.page.history.Store(f.world.UniqueID)
	}
}

// StoredRequests are those that actions have seen in this document.
func (p *Page) StoredRequests(ctx context.Context) ([]traffic.Entry, error) {
	stored, _, err := p.storedRequests(ctx)
	return stored, err
}

func (p *Page) storedRequests(ctx context.Context) (stored []traffic.Entry, full bool, err error) {
	if _, err = p.main.Facts(ctx); err != nil {
		return nil, false, err
	}
	stored, full, err = p.history.Read(ctx, p.main.world.UniqueID)
	if cdp.DocumentGone(err) || cdp.Refused(err, "uniqueContextId not found") {
		err = replaced()
	}
	return stored, full, err
}

// Requests lists what the page and its frames have asked for so far, and says whether some are missing.
func (p *Page) Requests(ctx context.Context) (exchanges []*traffic.Exchange, incomplete bool, err error) {
	stored, incomplete, err := p.storedRequests(ctx)
	if err != nil {
		return nil, false, err
	}
	var loaded []traffic.Entry
	inScope := map[string]bool{}
	err = p.scope.Descend(ctx, func(frame *Frame) (children []string, err error) {
		if children, err = frame.ChildIDs(ctx); err != nil {
			return nil, err
		}
		own, full, err := traffic.Loaded(ctx, frame.Session, frame.ID)
		// A frame's own document is in its parent's record too.
		if frame != p.scope && len(own) > 0 && own[0].Type == "document" {
			own = own[1:]
		}
		loaded, incomplete, inScope[frame.ID] = append(loaded, own...), incomplete || full, true
		return children, err
	})
	stored = slices.DeleteFunc(stored, func(entry traffic.Entry) bool { return p.scope != p.main && !inScope[entry.FrameID] })
	return traffic.Merge(stored, loaded), incomplete, err
}
