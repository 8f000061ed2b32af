package cdp

import (
	"cmp"
	"context"
	"slices"
)

// NewTabSetup prepares a new tab before it runs. It is called on the connection's reader: it may Send, but must never wait.
type NewTabSetup func(Target, *Session)

// HoldNewTabs passes every tab that opens from now on to setUp, before its first request. That includes the
// person's own, which setUp should leave alone.
func (b *Browser) HoldNewTabs(ctx context.Context, setUp NewTabSetup) error {
	root, err := b.Session(ctx)
	if err != nil {
		return err
	}
	b.mu.Lock()
	if b.held != root {
		b.held = root
		root.Listen(func(event Event) { b.setUpTab(root, event) })
	}
	b.setUps = append(slices.Clip(b.setUps), setUp)
	b.mu.Unlock()
	return root.Do(ctx, "Target.setAutoAttach", Params{
		"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": []Params{{"type": "page"}},
	})
}

func (b *Browser) setUpTab(root *Session, event Event) {
	if event.Method != "Target.attachedToTarget" || event.SessionID != root.ID() || !event.Params.Get("waitingForDebugger").Bool() {
		return
	}
	b.mu.Lock()
	setUps := b.setUps
	b.mu.Unlock()
	session := root.Child(event.Params.Get("sessionId").Str)
	for _, setUp := range setUps {
		setUp(TargetFrom(event.Params.Get("targetInfo")), session)
	}
	session.Send("Runtime.runIfWaitingForDebugger", nil)
}

// followTabs notes the order in which tabs open. /json/list has the latest first, and Target.getTargets no order.
func (b *Browser) followTabs(root *Session) {
	b.mu.Lock()
	known := b.followed == root
	b.followed = root
	b.mu.Unlock()
	if known {
		return
	}
	root.Listen(func(event Event) {
		if event.Method == "Target.targetCreated" && event.SessionID == root.ID() {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.tabOrder[event.Params.Get("targetInfo.targetId").Str] = len(b.tabOrder) + 1
		}
	})
	root.Send("Target.setDiscoverTargets", Params{"discover": true, "filter": []Params{{"type": "page"}}})
}

func (b *Browser) sortLatestFirst(targets []Target) {
	b.mu.Lock()
	defer b.mu.Unlock()
	slices.SortStableFunc(targets, func(one, other Target) int { return cmp.Compare(b.tabOrder[other.ID], b.tabOrder[one.ID]) })
}
