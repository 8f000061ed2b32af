package download

import (
	"context"
	"sync"

	"github.com/tidwall/gjson"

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

	mu       sync.Mutex // guards the fields below
	kinds    map[string]frameKind
	watching bool
}

func trackFrames(ctx context.Context, t *tab.Tab, browser *cdp.Session) (*frames, error) {
	f := &frames{kinds: map[string]frameKind{t.ID: top}}
	stopPage := t.Listen(func(event cdp.Event) {
		if event.Method == "Page.frameAttached" && t.Owns(event) {
			f.add(event.Params.Get("frameId").Str)
		}
	})
	stopBrowser := browser.Listen(func(event cdp.Event) {
		if event.Method == "Target.targetCreated" && event.SessionID == browser.ID() {
			f.notice(cdp.TargetFrom(event.Params.Get("targetInfo")))
		}
	})
	stopFollowing, err := t.Follow(ctx, func(session *cdp.Session) *cdp.Pending {
		t.Once(session, "Page.enable", nil)
		tree := session.Send("Page.getFrameTree", nil)
		go func() {
			answer, _ := tree.Wait(ctx)
			f.addTree(answer.Get("frameTree"))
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
	if frameID != "" && f.kinds[frameID] == foreign {
		f.kinds[frameID] = inner
	}
}

func (f *frames) addTree(tree gjson.Result) {
	f.add(tree.Get("frame.id").Str)
	for _, child := range tree.Get("childFrames").Array() {
		f.addTree(child)
	}
}

func (f *frames) notice(target cdp.Target) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.watching && target.IsTab() && f.kinds[target.OpenerID] != foreign {
		f.kinds[target.ID] = popup
	}
}
