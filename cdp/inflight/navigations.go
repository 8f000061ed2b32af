package inflight

import (
	"time"

	"github.com/tidwall/gjson"

	"tabwire/internal/waits"
)

// navigation is one that is under way.
type navigation struct {
	url    string
	giveUp time.Time // when to stop expecting its end; zero for never
}

// Expect says that a frame is about to navigate.
func (t *Tracker) Expect(frameID string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.expect(frameID, "")
}

// CallOff says that a frame will not navigate after all.
func (t *Tracker) CallOff(frameID string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.arrive(frameID)
}

// Expects reports whether a frame's navigation has yet to end.
func (t *Tracker) Expects(frameID string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.navigations[frameID] != nil
}

// Commit says that a frame has a new document, where no event does.
func (t *Tracker) Commit(frame gjson.Result) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.commit(frame)
}

// Navigating reports whether the tab is between two documents.
func (t *Tracker) Navigating() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.navigating()
}

func (t *Tracker) expect(frameID, url string) {
	if t.navigations[frameID] == nil {
		t.navigations[frameID] = &navigation{url: url, giveUp: t.now().Add(waits.NavigationStart)}
		t.activity++
	}
}

func (t *Tracker) depart(frameID, url string) {
	started := &navigation{url: url}
	if frameID != t.mainFrame() {
		started.giveUp = t.now().Add(waits.FrameLoad)
	}
	t.navigations[frameID] = started
	t.activity++
}

func (t *Tracker) arrive(frameID string) {
	if t.navigations[frameID] != nil {
		delete(t.navigations, frameID)
		t.activity++
	}
}

func (t *Tracker) commit(frame gjson.Result) {
	frameID := frame.Get("id").Str
	t.arrive(frameID)
	t.leave(frameID)
	if frameID != t.mainFrame() {
		return
	}
	t.documents++
	t.activity++
	t.mimeType = frame.Get("mimeType").Str
	clear(t.navigations)
	clear(t.repeats)
	for id, pending := range t.requests {
		// A prerendered page is at work before it is known to have arrived.
		if pending.frameID != "" || pending.document != frame.Get("loaderId").Str {
			delete(t.requests, id)
			t.cancel(pending)
		}
	}
}

func (t *Tracker) fetchingDocument(frameID string) bool {
	for _, pending := range t.requests {
		if pending.frameID == frameID {
			return true
		}
	}
	return false
}

func (t *Tracker) navigating() bool {
	top := t.navigations[t.mainFrame()]
	return top != nil && top.giveUp.IsZero()
}
