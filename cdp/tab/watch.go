package tab

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"tabwire/cdp"
	"tabwire/internal/credential"
	"tabwire/internal/waits"
)

// WatchOptions say how to watch.
type WatchOptions struct {
	Dialog     *Answer // the answer to any dialog; nil if none is planned
	Exceptions bool    // whether to collect uncaught exceptions, which makes the page replay its console
	// DialogsOnly is for a read that may open a dialog: it leaves the tab asleep and its loads unwatched.
	DialogsOnly bool
	// Passive is for a command that only waits. What opens meanwhile may be the person's doing, and is left alone.
	Passive bool
	// Continues is for a further watch of the same action.
	Continues bool
	// EarlierTabs lists those that the tab is known to have opened before. Without it, new tabs get no id.
	EarlierTabs func() []string
	// World names an isolated world that each new top document is to get.
	World string
}

// Watch follows a tab from before an action until its consequences are over. It answers dialogs as they open.
type Watch struct {
	tab     *Tab
	options WatchOptions
	changed chan struct{}
	// These are nil where no person can be disturbed.
	screen      *screenGuard
	permissions *permissionWatch

	mu       sync.Mutex // guards the fields below, and is held while the tab's Requests change
	effects  Effects
	replayed map[string]*cdp.Pending // each session's Runtime.enable: what comes before its answer is old news
	// comingWorld is the call that makes the world. The browser holds it back until the navigation is over.
	comingWorld *cdp.Pending
}

// UnfinishedKey is where the Store has the time until which what an action did not wait for may still arrive.
const UnfinishedKey = "unfinished"

// Watch starts watching, and wakes the tab. The calls that it sends are not waited for: later ones queue behind them.
func (t *Tab) Watch(options WatchOptions) *Watch {
	w := &Watch{tab: t, options: options, changed: make(chan struct{}, 1), replayed: map[string]*cdp.Pending{}}
	t.Requests.BeginWatch(t.Store)
	t.mu.Lock()
	t.watch = w
	t.mu.Unlock()
	if !options.DialogsOnly {
		t.Wake()
	}
	if !t.Headless && !options.Passive && !t.Browser.Endpoint.ReadOnly() {
		if w.screen = guardScreen(t); !options.DialogsOnly {
			w.permissions = watchPermissions(t)
		}
	}
	w.Include(t.Session)
	w.answerDialog()
	return w
}

// Include extends the watch to a frame that runs in another process.
func (w *Watch) Include(session *cdp.Session) {
	w.tab.Once(session, "Page.enable", nil)
	if w.options.DialogsOnly {
		return
	}
	w.tab.WatchNetwork(session)
	// A chooser would open on the person's screen, and stay there. Between actions, one is the person's own.
	const intercept = "Page.setInterceptFileChooserDialog"
	if w.screen != nil {
		session.Send(intercept, cdp.Params{"enabled": true})
		w.screen.undo = append(w.screen.undo, func() { session.Send(intercept, cdp.Params{"enabled": false}) })
	} else if w.tab.Headless {
		w.tab.Once(session, intercept, cdp.Params{"enabled": true})
	}
	if w.options.Exceptions {
		enabled := w.tab.Once(session, "Runtime.enable", nil)
		w.mu.Lock()
		w.replayed[session.ID()] = enabled
		w.mu.Unlock()
	}
}

// Stop ends the watch and returns what it saw.
func (w *Watch) Stop(ctx context.Context) Effects {
	w.tab.mu.Lock()
	w.tab.watch = nil
	w.tab.mu.Unlock()
	effects := w.Effects()
	w.tab.Requests.EndWatch()
	if effects.NewTabs = w.tab.filterNewTabs(ctx, effects.NewTabs); len(effects.NewTabs) > 0 && w.options.EarlierTabs != nil {
		earlier := w.options.EarlierTabs()
		if w.screen != nil {
			earlier = append(earlier, w.screen.earlierTabs()...)
		}
		w.tab.identifyNewTabs(ctx, effects.NewTabs, earlier)
	}
	if !w.options.DialogsOnly && w.options.EarlierTabs != nil {
		w.tab.savePopup(effects.NewTabs, w.options.Passive || w.options.Continues)
	}
	if w.screen != nil {
		effects.Printed = w.screen.stop()
	}
	if w.permissions != nil {
		effects.Permissions = w.permissions.stop(ctx, effects.Navigated)
	}
	return effects
}

// Effects returns what was seen so far.
func (w *Watch) Effects() Effects {
	w.mu.Lock()
	defer w.mu.Unlock()
	effects := w.effects
	effects.Summary = w.tab.Requests.Summary()
	return effects
}

// Activity changes whenever a load that is worth waiting for starts or ends.
func (w *Watch) Activity() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tab.Requests.Activity()
}

// Documents counts the documents that the tab has gone through.
func (w *Watch) Documents() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tab.Requests.Documents()
}

// TakeComingWorld returns, once, the call that gives the latest top document its world, or nil.
func (w *Watch) TakeComingWorld() (coming *cdp.Pending) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.tab.Requests.Documents() > 0 {
		coming, w.comingWorld = w.comingWorld, nil
	}
	return coming
}

// Navigating reports whether the tab is between two documents. Until that ends, its page answers no call.
func (w *Watch) Navigating() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tab.Requests.Navigating()
}

// Changed is signalled after each event. It is for the one goroutine that waits on the watch.
func (w *Watch) Changed() <-chan struct{} { return w.changed }

// Quiet waits until no navigation is under way, and no request either, or requestsUntil has passed.
// It gives up at deadline.
func (w *Watch) Quiet(ctx context.Context, requestsUntil, deadline time.Time) error {
	return cmp.Or(w.tab.await(ctx, w.changed, func() time.Time {
		w.mu.Lock()
		defer w.mu.Unlock()
		return w.tab.Requests.BusyUntil(requestsUntil, deadline)
	}), w.tab.Err())
}

// AwaitInput waits for the requests of the input under way. A tab that closes ends the wait, and leaves them unanswered.
func (t *Tab) AwaitInput(ctx context.Context, deadline time.Time) error {
	return t.await(ctx, t.changed, func() time.Time { return t.Requests.InputBusyUntil(deadline) })
}

// await returns when the time that busyUntil gives has come, or the connection has ended. It asks again at each change.
func (t *Tab) await(ctx context.Context, changed <-chan struct{}, busyUntil func() time.Time) error {
	for until := busyUntil(); t.Err() == nil && time.Now().Before(until); until = busyUntil() {
		select {
		case <-changed:
		case <-time.After(min(time.Until(until), waits.ConnectionCheck)):
		case <-ctx.Done():
			return cdp.Silent(ctx)
		}
	}
	return nil
}

// noticePrerender ends a navigation that a prerendered page answers. The browser announces no document then, but it
// holds this call back until the navigation is over, and the top frame has another id.
func (w *Watch) noticePrerender(leaving string, tree *cdp.Pending) {
	answer, err := tree.Wait(context.Background())
	frame := answer.Get("frameTree.frame")
	w.mu.Lock()
	defer w.mu.Unlock()
	if arrived := frame.Get("id").Str; err == nil && arrived != leaving && w.tab.Requests.Expects(leaving) {
		w.tab.SetMainFrame(arrived)
		w.tab.Requests.Commit(frame)
		w.effects.Visits.Add(frame.Get("url").Str)
		notify(w.changed)
	}
}

func (w *Watch) expectNavigation(frameID string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tab.Requests.Expect(frameID)
}

func (w *Watch) answerDialog() {
	w.mu.Lock()
	defer w.mu.Unlock()
	dialog, answered := w.tab.answerDialog(w.options.Dialog)
	if !answered {
		return
	}
	w.effects.Dialogs = report(w.effects.Dialogs, dialog)
	if dialog.Planned && dialog.Type != "alert" && w.options.Dialog.Once {
		w.options.Dialog = nil
	}
	if dialog.Type == "beforeunload" && !dialog.Accepted {
		w.tab.Requests.CallOff(w.tab.MainFrame())
	}
}

func (w *Watch) observe(event cdp.Event) {
	defer notify(w.changed)
	if event.Method == "Page.javascriptDialogOpening" {
		w.answerDialog()
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tab.Requests.Observe(event)
	w.effects.Visits.Observe(event, w.tab.MainFrame())
	switch params := event.Params; event.Method {
	case "Page.frameStartedNavigating":
		if leaving := params.Get("frameId").Str; leaving == w.tab.MainFrame() {
			go w.noticePrerender(leaving, w.tab.Send("Page.getFrameTree", nil))
		}
	case "Network.requestWillBeSent":
		// Only now has the old document had its say on leaving, so that it answers no more calls.
		if w.options.World != "" && params.Get("type").Str == "Document" && params.Get("frameId").Str == w.tab.MainFrame() && !params.Get("redirectResponse").Exists() {
			w.tab.Once(w.tab.Session, "Runtime.enable", nil)
			w.comingWorld = w.tab.CreateWorld(w.tab.ID, cdp.Params{"worldName": w.options.World})
		}
	case "Page.windowOpen":
		w.effects.NewTabs = report(w.effects.NewTabs, cdp.Target{URL: params.Get("url").Str})
	case "Page.frameRequestedNavigation":
		if where := params.Get("disposition").Str; strings.HasPrefix(where, "new") && len(w.effects.NewTabs) == 0 {
			w.effects.NewTabs = report(w.effects.NewTabs, cdp.Target{URL: params.Get("url").Str})
		}
	case "Page.downloadWillBegin":
		w.effects.Downloads = report(w.effects.Downloads, params.Get("suggestedFilename").Str)
	case "Page.fileChooserOpened":
		if params.Get("backendNodeId").Exists() {
			w.effects.FileChooser = true
		} else {
			w.effects.FilePicker = true
		}
	case "Runtime.exceptionThrown":
		if w.replayed[event.SessionID].Answered() {
			w.effects.Exceptions = report(w.effects.Exceptions, credential.MaskMessage(ExceptionText(params.Get("exceptionDetails"))))
			w.effects.Thrown = report(w.effects.Thrown, event)
		}
	}
}
