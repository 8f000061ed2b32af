package download

import (
	"context"
	"slices"
	"sync"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

// frameKind is what a frame is to the tab that was clicked in.
type frameKind int

const (
	foreign frameKind = iota
	top
	inner
	popup // a tab that it opened since the watch began
)

// frames tells a tab's downloads from everybody else's. It never forgets a frame: one may go as its download begins.
type frames struct {
	stop func()
	top  string
	// sessions reach the frames that were there at the start.
	sessions map[string]*cdp.Session

	mu       sync.Mutex // guards the fields below
	kinds    map[string]frameKind
	arrived  map[string]time.Time // when each first had a new document
	watching bool
}

func trackFrames(ctx context.Context, t *tab.Tab, browser *cdp.Session) (*frames, error) {
	if err := t.FindMainFrame(ctx); err != nil {
		return nil, err
	}
	f := &frames{
		top: t.MainFrame(), kinds: map[string]frameKind{t.ID: top, t.MainFrame(): top},
		sessions: map[string]*cdp.Session{}, arrived: map[string]time.Time{},
	}
	stopPage := t.Listen(func(event cdp.Event) {
		switch {
		case !t.Owns(event):
		case event.Method == "Page.frameAttached":
			f.add(event.Params.Get("frameId").Str)
		case event.Method == "Page.frameNavigated" && event.Params.Get("frame.url").Str != "about:blank":
			f.arrive(event.Params.Get("frame.id").Str)
		}
	})
	stopBrowser := browser.Listen(func(event cdp.Event) {
		if event.Method == "Target.targetCreated" && event.SessionID == browser.ID() {
			f.notice(cdp.TargetFrom(event.Params.Get("targetInfo")))
		}
	})
	var trees sync.Map
	stopFollowing, err := t.Follow(ctx, func(session *cdp.Session) *cdp.Pending {
		t.Once(session, "Page.enable", nil)
		tree := session.Send("Page.getFrameTree", nil)
		trees.Store(session, tree)
		go func() {
			answer, _ := tree.Wait(ctx)
			for _, frame := range cdp.FramesFrom(answer) {
				f.add(frame.Get("id").Str)
			}
		}()
		return tree
	})
	f.stop = func() {
		stopPage()
		stopBrowser()
		if stopFollowing != nil {
			stopFollowing()
		}
	}
	if err == nil {
		// The tabs that are open already are announced before the answer.
		err = browser.Do(ctx, "Target.setDiscoverTargets", cdp.Params{"discover": true})
	}
	if err != nil {
		f.stop()
		return nil, err
	}
	for session, tree := range trees.Range {
		if tree := tree.(*cdp.Pending); tree.Answered() {
			answer, _ := tree.Wait(ctx)
			for _, frame := range cdp.FramesFrom(answer) {
				f.sessions[frame.Get("id").Str] = session.(*cdp.Session)
			}
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.watching = true
	return f, nil
}

func (f *frames) kind(frameID string) frameKind {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.kinds[frameID]
}

func (f *frames) add(frameID string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.kinds[frameID] == foreign {
		f.kinds[frameID] = inner
	}
}

func (f *frames) arrive(frameID string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.arrived[frameID].IsZero() {
		f.arrived[frameID] = time.Now()
	}
}

// arrivedBefore reports whether a frame, or the page around it, had a new document by then. Nothing that an earlier
// action ordered lives on in one.
func (f *frames) arrivedBefore(frameID string, then time.Time) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.ContainsFunc([]time.Time{f.arrived[frameID], f.arrived[f.top]}, func(at time.Time) bool { return !at.IsZero() && at.Before(then) })
}

func (f *frames) notice(target cdp.Target) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.watching && target.IsTab() && f.kinds[target.OpenerID] != foreign {
		f.kinds[target.ID] = popup
	}
}
