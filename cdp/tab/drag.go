package tab

import (
	"context"
	"encoding/json"
	"sync/atomic"
	"time"

	"tabwire/cdp"
	"tabwire/internal/waits"
)

// Dragger moves a held pointer. When the page starts a drag of the browser's own kind, the dragger carries its
// data, because the system's drag would need the person's real mouse.
type Dragger struct {
	tab     *Tab
	mouse   Mouse
	held    pointer // the mouse, or a finger
	data    atomic.Pointer[json.RawMessage]
	entered bool
	dropped bool // the browser was told that its drag is over
	stop    func()
}

type pointer interface {
	Move(to Point, held bool) *cdp.Pending
	Release(at Point, count int) *cdp.Pending
}

// Until a drag of the browser's own kind ends, the tab takes no input, from a person either, and nothing in it says
// why. This note outlives a command that is killed.
const dragKey = "drag"

// A drag by raw mouse events goes on in the next command, if that comes within this time.
const dragHeldFor = time.Minute

type heldDrag struct {
	Data  json.RawMessage `json:"data"`
	Until time.Time       `json:"until"`
}

func (t *Tab) heldDrag() (held heldDrag) {
	if json.Unmarshal([]byte(t.Store.Read(dragKey)), &held) != nil || time.Now().After(held.Until) {
		return heldDrag{}
	}
	return held
}

// NewDragger prepares a drag with a mouse, or takes up one that was held. Close it afterwards.
func (t *Tab) NewDragger(mouse Mouse) *Dragger {
	d := &Dragger{tab: t, mouse: mouse, held: mouse}
	if held := t.heldDrag(); held.Data != nil {
		d.data.Store(&held.Data)
		d.entered = true
	}
	_ = t.Store.Write(dragKey, "under way") // a full disk need not stop the drag
	d.stop = mouse.Session.Listen(func(event cdp.Event) {
		if event.Method == "Input.dragIntercepted" && event.SessionID == mouse.Session.ID() {
			data := json.RawMessage(event.Params.Get("data").Raw)
			d.data.Store(&data)
		}
	})
	mouse.Session.Send("Input.setInterceptDrags", cdp.Params{"enabled": true})
	return d
}

// UseFinger makes it move a finger that is on the tab, in place of the mouse.
func (d *Dragger) UseFinger() { d.held = Finger{d.tab.Session} }

// Native reports whether the page has started a drag of the browser's own kind.
func (d *Dragger) Native() bool { return d.data.Load() != nil }

// Glide moves from one point to another in even steps, each of which the page gets to see.
func (d *Dragger) Glide(ctx context.Context, from, to Point, steps int) error {
	for step := 1; step <= steps; step++ {
		share := float64(step) / float64(steps)
		at := Point{from.X + (to.X-from.X)*share, from.Y + (to.Y-from.Y)*share}
		var err error
		if !d.Native() {
			err = cdp.WaitAll(ctx, d.held.Move(at, true))
		} else if err = d.enter(ctx, at); err == nil {
			err = cdp.WaitAll(ctx, d.send("dragOver", at))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Dragger) enter(ctx context.Context, at Point) error {
	if d.entered {
		return nil
	}
	d.entered = true
	return cdp.WaitAll(ctx, d.send("dragEnter", at))
}

// Drop lets go at a point.
func (d *Dragger) Drop(at Point) *cdp.Pending {
	if d.Native() {
		d.dropped = true
		return d.send("drop", at)
	}
	return d.held.Release(at, 1)
}

// Cancel ends the drag without a drop, back where it began.
func (d *Dragger) Cancel(start Point) *cdp.Pending {
	if d.Native() {
		d.dropped = true
		return d.send("dragCancel", start)
	}
	d.held.Move(start, true)
	return d.held.Release(start, 1)
}

// Close gives drags back to the browser.
func (d *Dragger) Close() {
	d.stop()
	ctx, cancel := context.WithTimeout(context.Background(), waits.FrameAnswer)
	defer cancel()
	if d.mouse.Session.Do(ctx, "Input.setInterceptDrags", cdp.Params{"enabled": false}) == nil && (d.dropped || !d.Native()) {
		_ = d.tab.Store.Write(dragKey, "")
	}
}

// Hold is Close for a drag that a later command may go on with.
func (d *Dragger) Hold() {
	if d.Close(); d.Native() && !d.dropped {
		note, _ := json.Marshal(heldDrag{*d.data.Load(), time.Now().Add(dragHeldFor)})
		_ = d.tab.Store.Write(dragKey, string(note))
	}
}

// MayBeDragging reports whether a command has begun a drag in the tab, and neither ended nor held it.
func (t *Tab) MayBeDragging() bool { return t.Store.Read(dragKey) != "" && t.heldDrag().Data == nil }

// CancelDrag ends that drag without a drop, in whichever frame it is.
func (t *Tab) CancelDrag(ctx context.Context) error {
	// Following frames holds new ones back, which must end with this call.
	apart, err := Attach(ctx, t.Browser, t.ID)
	if err != nil {
		return err
	}
	defer apart.Close()
	// No frame is at this point, so each session's own gets the event.
	cancel := cdp.Params{"type": "dragCancel", "x": -1, "y": -1, "data": cdp.Params{"items": []any{}, "dragOperationsMask": 0}}
	if _, err := apart.Follow(ctx, func(session *cdp.Session) *cdp.Pending { return session.Send("Input.dispatchDragEvent", cancel) }); err != nil {
		return err
	}
	return t.Store.Write(dragKey, "")
}

func (d *Dragger) send(kind string, at Point) *cdp.Pending {
	return d.mouse.Session.Send("Input.dispatchDragEvent", cdp.Params{"type": kind, "x": at.X, "y": at.Y, "data": d.data.Load()})
}
