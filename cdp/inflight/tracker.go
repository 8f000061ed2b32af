// Package inflight follows a tab's navigations and requests. It says which are worth waiting for, which failed, and
// which were an input's writes to its site. It only reads events: the tab switches them on, and does the waiting.
package inflight

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tabwire/cdp"
)

// Tracker tells what an action set off from the page's background traffic. A tab has one for as long as it is
// connected, so that it learns what the page sends by itself between actions.
type Tracker struct {
	// Inputs counts the input that was sent to the tab and its frames.
	Inputs atomic.Int64

	now       func() time.Time
	mainFrame func() string
	turn      sync.Mutex // held for the length of an input

	mu       sync.Mutex // guards the fields below
	watching bool
	input    *input // nil unless one is under way
	// unprompted counts what the document has sent with no input: writes by their content, and reads by their question.
	unprompted map[string]int
	watch
}

// watch is what was seen since BeginWatch.
type watch struct {
	navigations map[string]*navigation // by frame id
	requests    map[string]*request    // by request id
	repeats     repeats
	// inputsBefore is how many inputs the tab had had when the repeats began.
	inputsBefore int64
	slow         slowRequests

	activity     int
	documents    int
	status       int
	mimeType     string
	networkError string
	failed       []FailedRequest
	cancelled    []*request // writes that got no answer
}

func newWatch(store Store) watch {
	return watch{navigations: map[string]*navigation{}, requests: map[string]*request{}, repeats: repeats{}, slow: slowRequests{store: store}}
}

// New returns a tracker for the tab whose top frame has the id that mainFrame gives.
func New(mainFrame func() string) *Tracker {
	return &Tracker{now: time.Now, mainFrame: mainFrame, unprompted: map[string]int{}, watch: newWatch(NoStore{})}
}

// BeginWatch forgets what was seen so far, but for what the input under way still waits for.
func (t *Tracker) BeginWatch(store Store) {
	t.mu.Lock()
	defer t.mu.Unlock()
	next := newWatch(store)
	next.inputsBefore = t.Inputs.Load()
	if t.input != nil {
		next.inputsBefore = t.inputsBefore
		next.requests, next.repeats, t.input.polled = t.requests, t.repeats, false
		maps.DeleteFunc(next.requests, func(_ string, open *request) bool { return !open.maybeWork && !open.write.pending() })
	}
	t.watch, t.watching = next, true
}

// EndWatch learns the long polls among what is still open. What was seen can be read until the next watch.
func (t *Tracker) EndWatch() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.watching = false
	t.slow.save(t.requests, t.now())
}

// Observe takes each event of the tab and its frames.
func (t *Tracker) Observe(event cdp.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.watching && t.input == nil {
		t.observeIdle(event)
		return
	}
	params := event.Params
	frameID, id := params.Get("frameId").Str, params.Get("requestId").Str
	switch event.Method {
	case "Page.frameRequestedNavigation":
		if params.Get("disposition").Str == "currentTab" {
			t.expect(frameID, params.Get("url").Str)
		}
	case "Page.frameStartedNavigating":
		t.depart(frameID, params.Get("url").Str)
	case "Page.frameNavigated":
		t.commit(params.Get("frame"))
	case "Page.navigatedWithinDocument":
		// A page may rewrite its URL while a real navigation is on its way.
		if !t.fetchingDocument(frameID) {
			t.arrive(frameID)
		}
	case "Page.frameStoppedLoading", "Page.downloadWillBegin":
		t.arrive(frameID)
	case "Page.frameDetached":
		if t.arrive(frameID); params.Get("reason").Str != "swap" {
			t.leave(frameID)
		}
	case "Network.requestWillBeSent":
		t.start(id, params)
	case "Network.responseReceived":
		t.respond(id, params)
	case "Network.dataReceived":
		t.receive(id)
	case "Network.loadingFinished", "Network.webSocketClosed":
		t.finish(id, params)
	case "Network.loadingFailed":
		t.abandon(id, params)
	case "Network.webSocketFrameSent":
		t.sendMessage(id, params)
	case "Network.webSocketFrameReceived":
		t.receiveMessage(id, params)
	}
}

// Activity changes whenever a load that is worth waiting for starts or ends.
func (t *Tracker) Activity() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.activity
}

// Documents counts the documents that the tab has gone through.
func (t *Tracker) Documents() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.documents
}

// BusyUntil returns how long there is reason to wait if nothing more happens.
func (t *Tracker) BusyUntil(requestsUntil, deadline time.Time) time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.navigating() {
		return deadline
	}
	var until time.Time
	extend := func(limits ...time.Time) {
		if end := earliest(requestsUntil, limits...); end.After(until) {
			until = end
		}
	}
	for _, pending := range t.navigations {
		extend(pending.giveUp)
	}
	for _, pending := range t.requests {
		if !pending.polls && pending.frameID == "" {
			extend(pending.idleAt, pending.giveUp)
		}
	}
	return until
}

// Summary is what a watch has seen of the network.
type Summary struct {
	Navigated    bool // the tab has a new document
	Status       int  // of that document
	ShowsPDF     bool // that document is one
	NetworkError string
	// FailedRequests has the writes first, since only the first few are printed.
	FailedRequests []FailedRequest
	// CancelledWrites went to the page's own site, and the page left or called them off before their answer.
	CancelledWrites []string
	StillLoading    []string
}

// Summary returns what was seen so far.
func (t *Tracker) Summary() Summary {
	t.mu.Lock()
	defer t.mu.Unlock()
	return Summary{
		Navigated: t.documents > 0, Status: t.status, ShowsPDF: t.mimeType == "application/pdf", NetworkError: t.networkError,
		FailedRequests: t.failures(), CancelledWrites: t.cancelledWrites(), StillLoading: t.unfinished(),
	}
}

// unfinished names what has not ended.
func (t *Tracker) unfinished() []string {
	var labels []string
	if t.navigating() && !t.fetchingDocument(t.mainFrame()) {
		labels = append(labels, "GET "+withoutQuery(t.navigations[t.mainFrame()].url))
	}
	for _, pending := range t.requests {
		if pending.unfinished(t.now()) {
			labels = append(labels, pending.label())
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}
