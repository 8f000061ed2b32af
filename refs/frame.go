package refs

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/fault"
	"tabwire/internal/waits"
	"tabwire/refs/script"
)

// The tab's store is small. A frame beyond this many asks for its world by name.
const worldsStored = 12

// errReplaced says that the document went away during a call, or is on its way out.
var errReplaced = errors.New("the page was replaced meanwhile")

// Replaced reports whether a call failed only because its document gave way to another.
func Replaced(err error) bool { return errors.Is(err, errReplaced) }

func replaced() error {
	return fault.New("page_replaced", "%w", errReplaced).WithHint("tabwire snapshot")
}

// Frame is one document's place in the page.
type Frame struct {
	ID      string
	Session *cdp.Session // the tab's, or that of the nearest frame in another process
	Parent  *Frame

	page  *Page
	world world // zero until it is known, and again once its document has gone
	// looked says that the world of an earlier command has been looked for.
	looked   bool
	unstored bool // whether the world differs from the one in the tab's store
	// uninspected says that the script has asked for an inspection, and inspected is one for the next call to bring it.
	uninspected bool
	inspected   *inspection
}

// world is the script's isolated world in one document. It is kept between commands, as Chromium 143 and older make a
// new one each time that it is asked for by name.
type world struct {
	Name     string `json:"name"`
	UniqueID string `json:"unique_id"`
	// ID means something only once UniqueID has answered: after a navigation the same number can name another world.
	ID int64 `json:"id"`
	// MainFrame is the id that the tab's top frame had, which a prerendered page changes.
	MainFrame string `json:"main_frame"`
	// Bundles are those that it has been sent; nil if that is not known. Only the top frame's are stored.
	Bundles []string `json:"bundles,omitempty"`
	// document gives the top document as an object of the page's own world. It lasts as long as the connection.
	document *cdp.Pending
}

// enter finds the script's world. It returns a call that a stuck document will not answer, or nil if the document has
// answered already.
func (f *Frame) enter(ctx context.Context, timeout time.Duration) (ping *cdp.Pending, err error) {
	if a := f.page.action; a != nil && f.Parent == nil && a.documents != a.watch.Documents() {
		f.world = world{}
	}
	if f.world.UniqueID != "" {
		return nil, nil
	}
	// A document that this action has brought up has no world yet.
	if !f.looked && (f.page.action == nil || f.page.action.watch.Documents() == 0) {
		f.looked = true
		err = f.page.remember(ctx, func(state *tabState) error {
			if stored := state.Worlds[f.ID]; stored.Name == script.World() {
				f.world = stored
				ping = f.Session.Send("Runtime.evaluate", cdp.Params{"expression": "0", "uniqueContextId": stored.UniqueID})
			}
			return nil
		})
	}
	if ping != nil || err != nil {
		return ping, err
	}
	return nil, f.createWorld(ctx, timeout)
}

// awaitPing fails only for a stuck document. That a stored world has gone, the call behind the ping finds out too.
func (f *Frame) awaitPing(ctx context.Context, timeout time.Duration, ping *cdp.Pending) error {
	_, err := f.awaitWithin(ctx, timeout, ping)
	if fault.Is(err, "no_answer") {
		f.world, f.looked = world{}, false
		return err
	}
	if err == nil && f.Parent == nil {
		f.page.Tab.SetMainFrame(f.world.MainFrame)
	}
	return nil
}

func (f *Frame) createWorld(ctx context.Context, timeout time.Duration) (err error) {
	// Only this domain's events tell a world's unique id.
	f.page.Tab.Once(f.Session, "Runtime.enable", nil)
	current := f.page.action
	if f.world = (world{}); current != nil && f.Parent == nil {
		if coming := current.watch.TakeComingWorld(); coming != nil {
			err = f.awaitWorld(ctx, timeout, coming)
		}
	}
	if f.world.UniqueID == "" && !fault.Is(err, "no_answer") {
		err = f.awaitWorld(ctx, timeout, f.Session.CreateWorld(f.ID, cdp.Params{"worldName": script.World()}))
	}
	if err != nil {
		return err
	}
	if f.looked = true; current != nil && f.Parent == nil {
		if current.documents = current.watch.Documents(); current.View != nil {
			f.askForDocument()
		}
	}
	f.install(script.Core)
	return f.storeWorld(ctx)
}

func (f *Frame) awaitWorld(ctx context.Context, timeout time.Duration, creating *cdp.Pending) error {
	created, err := f.awaitWithin(ctx, timeout, creating)
	if err != nil {
		return err
	}
	id := created.Get("executionContextId").Int()
	unique := f.page.Tab.UniqueContextID(f.Session, id, script.World())
	if unique == "" {
		return replaced()
	}
	f.world = world{Name: script.World(), UniqueID: unique, ID: id, MainFrame: f.page.Tab.MainFrame()}
	return nil
}

// storeWorld keeps the world for later commands, if there is news of it.
func (f *Frame) storeWorld(ctx context.Context) error {
	if !f.unstored || f.world.UniqueID == "" {
		return nil
	}
	f.unstored = false
	return f.page.remember(ctx, func(state *tabState) error {
		stored, known := state.Worlds[f.ID]
		if state.Worlds == nil || (f.Parent == nil && stored.UniqueID != f.world.UniqueID) {
			state.Worlds = map[string]world{}
		}
		if stored = f.world; f.Parent != nil {
			stored.Bundles = nil
		}
		if known || len(state.Worlds) < worldsStored {
			state.Worlds[f.ID] = stored
		}
		return nil
	})
}

// firstAnswerWithin is how long a document gets to show that it is not stuck. One that an action has just loaded may
// well be busy.
func (f *Frame) firstAnswerWithin(request script.Request) time.Duration {
	timeout := max(f.page.ElementTimeout, time.Second)
	switch {
	case request.Op == string(settleOp):
		return max(timeout, time.Until(f.page.Deadline))
	case f.Parent != nil && f.Session != f.Parent.Session:
		return min(timeout, waits.FrameAnswer)
	}
	return timeout
}

func (f *Frame) awaitWithin(ctx context.Context, timeout time.Duration, pending *cdp.Pending) (gjson.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return f.await(ctx, pending)
}

// await waits for an answer from the document, but not across a navigation, which holds every answer back.
func (f *Frame) await(ctx context.Context, pending *cdp.Pending) (gjson.Result, error) {
	for action := f.page.action; action != nil; {
		select {
		case <-action.watch.Changed():
			if action.watch.Navigating() {
				return gjson.Result{}, replaced()
			}
		case <-pending.Done():
			action = nil
		case <-ctx.Done():
			action = nil
		}
	}
	answer, err := pending.Wait(ctx)
	switch {
	case cdp.DocumentGone(err):
		f.world = world{}
		return answer, fmt.Errorf("%w (%w)", replaced(), err)
	case f.Session != f.page.Tab.Session && fault.Is(err, "tab_closed", "tab_crashed") && f.page.Tab.Err() == nil:
		// A frame's end must not be taken for the tab's.
		f.world = world{}
		return answer, replaced()
	}
	return answer, err
}
