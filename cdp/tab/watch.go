package tab

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

// Beyond this many of a kind, further effects say nothing new.
const maxReported = 20

// Effects is what happened in a tab, besides changes to its page, while it was watched.
type Effects struct {
	Navigated      bool            `json:"navigated,omitempty"` // the tab has a new document
	Status         int             `json:"status,omitempty"`    // of that document
	NetworkError   string          `json:"network_error,omitempty"`
	Dialogs        []Dialog        `json:"dialogs,omitempty"`
	NewTabs        []cdp.Target    `json:"new_tabs,omitempty"`
	Downloads      []string        `json:"downloads,omitempty"`
	FileChooser    bool            `json:"file_chooser,omitempty"`
	FailedRequests []FailedRequest `json:"failed_requests,omitempty"`
	Exceptions     []string        `json:"exceptions,omitempty"`
	StillLoading   []string        `json:"still_loading,omitempty"`
	Visits         Visits          `json:"-"`
}

// WatchOptions say how to watch.
type WatchOptions struct {
	Dialog     *Answer // the answer to any dialog; nil if none is planned
	Exceptions bool    // whether to collect uncaught exceptions, which makes the page replay its console
	// DialogsOnly is for a read that may open a dialog: it leaves the tab asleep and its loads unwatched.
	DialogsOnly bool
	// EarlierTabs lists those that the tab is known to have opened before. Without it, new tabs get no id.
	EarlierTabs func() []string
}

// Watch follows a tab from before an action until its consequences are over. It answers dialogs as they open.
type Watch struct {
	tab     *Tab
	options WatchOptions
	changed chan struct{}

	mu       sync.Mutex // guards the fields below
	effects  Effects
	loads    loads
	replayed map[string]*cdp.Pending // each session's Runtime.enable: what comes before its answer is old news
}

// Watch starts watching, and wakes the tab. The calls that it sends are not waited for: later ones queue behind them.
func (t *Tab) Watch(options WatchOptions) *Watch {
	w := &Watch{
		tab: t, options: options, changed: make(chan struct{}, 1),
		loads: newLoads(t.ID), replayed: map[string]*cdp.Pending{},
	}
	t.mu.Lock()
	t.watch = w
	t.mu.Unlock()
	if !options.DialogsOnly {
		t.Wake()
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
	// A chooser would open on the person's screen, and stay there.
	w.tab.Once(session, "Page.setInterceptFileChooserDialog", cdp.Params{"enabled": true})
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
	if effects.NewTabs = w.tab.siftNewTabs(ctx, effects.NewTabs); len(effects.NewTabs) > 0 && w.options.EarlierTabs != nil {
		w.tab.identifyNewTabs(ctx, effects.NewTabs, w.options.EarlierTabs())
	}
	return effects
}

// Effects returns what was seen so far.
func (w *Watch) Effects() Effects {
	w.mu.Lock()
	defer w.mu.Unlock()
	effects := w.effects
	effects.Navigated = w.loads.documents > 0
	effects.Status, effects.NetworkError = w.loads.status, w.loads.networkError
	effects.FailedRequests = w.loads.failed
	effects.StillLoading = w.loads.unfinished()
	return effects
}

// Activity changes whenever a load that is worth waiting for starts or ends.
func (w *Watch) Activity() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.loads.activity
}

// Documents counts the documents that the tab has gone through.
func (w *Watch) Documents() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.loads.documents
}

// Navigating reports whether the tab is between two documents. Until that ends, its page answers no call.
func (w *Watch) Navigating() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.loads.navigating()
}

// Changed is signalled after each event. It is for the one goroutine that waits on the watch.
func (w *Watch) Changed() <-chan struct{} { return w.changed }

// Quiet waits until no navigation is under way, and no request either, or requestsUntil has passed.
// It gives up at deadline.
func (w *Watch) Quiet(ctx context.Context, requestsUntil, deadline time.Time) error {
	for {
		w.mu.Lock()
		busyUntil := w.loads.busyUntil(requestsUntil, deadline)
		w.mu.Unlock()
		if err := w.tab.Err(); err != nil || !time.Now().Before(busyUntil) {
			return err
		}
		// A connection that breaks sends no event, so look at it now and then.
		const checkConnection = 100 * time.Millisecond
		select {
		case <-w.changed:
		case <-time.After(min(time.Until(busyUntil), checkConnection)):
		case <-ctx.Done():
			return cdp.Silent(ctx)
		}
	}
}

// KnownSlow names requests that outlasted an earlier wait on this page. They are reported but not waited for.
func (w *Watch) KnownSlow(requests []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.loads.knownSlow = requests
}

func (w *Watch) expectNavigation(frameID string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.loads.expect(frameID, "")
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
		w.loads.arrive(w.tab.ID)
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
	w.loads.observe(event)
	w.effects.Visits.Observe(event, w.tab.ID)
	switch params := event.Params; event.Method {
	case "Page.windowOpen":
		w.effects.NewTabs = report(w.effects.NewTabs, cdp.Target{URL: params.Get("url").Str})
	case "Page.frameRequestedNavigation":
		if where := params.Get("disposition").Str; strings.HasPrefix(where, "new") && len(w.effects.NewTabs) == 0 {
			w.effects.NewTabs = report(w.effects.NewTabs, cdp.Target{URL: params.Get("url").Str})
		}
	case "Page.downloadWillBegin":
		w.effects.Downloads = report(w.effects.Downloads, params.Get("suggestedFilename").Str)
	case "Page.fileChooserOpened":
		w.effects.FileChooser = true
	case "Runtime.exceptionThrown":
		if isDone(w.replayed[event.SessionID]) {
			w.effects.Exceptions = report(w.effects.Exceptions, ExceptionText(params.Get("exceptionDetails")))
		}
	}
}

// ExceptionText reads the protocol's ExceptionDetails, without the stack.
func ExceptionText(details gjson.Result) string {
	for _, path := range []string{"exception.description", "exception.value", "text"} {
		if text := details.Get(path).String(); text != "" {
			message, _, _ := strings.Cut(text, "\n    at ")
			return message
		}
	}
	return "an exception without a message"
}

func isDone(call *cdp.Pending) bool {
	if call == nil {
		return false
	}
	select {
	case <-call.Done():
		return true
	default:
		return false
	}
}

func report[T any](list []T, item T) []T {
	if len(list) >= maxReported {
		return list
	}
	return append(list, item)
}
