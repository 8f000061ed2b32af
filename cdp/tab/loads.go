package tab

import (
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

const (
	// A navigation that a page asked for may never start: a mailto: link, or one that its script intercepts.
	navigationStartsWithin = 500 * time.Millisecond
	// Frames are mostly adverts and widgets, which a page is usable without.
	frameLoadsWithin = time.Second
)

// navigation is one that is under way.
type navigation struct {
	url    string
	giveUp time.Time // when to stop expecting its end; zero for never
}

// loads tells the navigations and requests that an action set off from the page's background traffic.
type loads struct {
	now         func() time.Time
	mainFrame   func() string
	navigations map[string]*navigation // by frame id
	requests    map[string]*request    // by request id
	repeats     repeats
	slow        slowRequests

	activity     int
	documents    int
	status       int
	mimeType     string
	networkError string
	failed       []FailedRequest
	cancelled    []*request // writes that got no answer
}

func newLoads(mainFrame func() string, memory Memory) loads {
	return loads{
		now: time.Now, mainFrame: mainFrame, slow: slowRequests{memory: memory},
		navigations: map[string]*navigation{}, requests: map[string]*request{}, repeats: repeats{},
	}
}

func (l *loads) observe(event cdp.Event) {
	params := event.Params
	frameID, id := params.Get("frameId").Str, params.Get("requestId").Str
	switch event.Method {
	case "Page.frameRequestedNavigation":
		if params.Get("disposition").Str == "currentTab" {
			l.expect(frameID, params.Get("url").Str)
		}
	case "Page.frameStartedNavigating":
		l.depart(frameID, params.Get("url").Str)
	case "Page.frameNavigated":
		l.commit(params.Get("frame"))
	case "Page.navigatedWithinDocument":
		// A page may rewrite its URL while a real navigation is on its way.
		if !l.fetchingDocument(frameID) {
			l.arrive(frameID)
		}
	case "Page.frameStoppedLoading", "Page.frameDetached", "Page.downloadWillBegin":
		l.arrive(frameID)
	case "Network.requestWillBeSent":
		l.start(id, params)
	case "Network.responseReceived":
		l.respond(id, params)
	case "Network.dataReceived":
		l.receive(id)
	case "Network.loadingFinished", "Network.webSocketClosed":
		l.finish(id, params)
	case "Network.loadingFailed":
		l.abandon(id, params)
	case "Network.webSocketFrameSent":
		l.sendMessage(id, params)
	case "Network.webSocketFrameReceived":
		l.receiveMessage(id, params)
	}
}

func (l *loads) expect(frameID, url string) {
	if l.navigations[frameID] == nil {
		l.navigations[frameID] = &navigation{url: url, giveUp: l.now().Add(navigationStartsWithin)}
		l.activity++
	}
}

func (l *loads) depart(frameID, url string) {
	started := &navigation{url: url}
	if frameID != l.mainFrame() {
		started.giveUp = l.now().Add(frameLoadsWithin)
	}
	l.navigations[frameID] = started
	l.activity++
}

func (l *loads) arrive(frameID string) {
	if l.navigations[frameID] != nil {
		delete(l.navigations, frameID)
		l.activity++
	}
}

func (l *loads) commit(frame gjson.Result) {
	frameID := frame.Get("id").Str
	l.arrive(frameID)
	if frameID != l.mainFrame() {
		return
	}
	l.documents++
	l.activity++
	l.mimeType = frame.Get("mimeType").Str
	clear(l.navigations)
	clear(l.repeats)
	for id, pending := range l.requests {
		// A prerendered page is at work before it is known to have arrived.
		if pending.frameID != "" || pending.document != frame.Get("loaderId").Str {
			delete(l.requests, id)
			l.cancel(pending)
		}
	}
}

func (l *loads) fetchingDocument(frameID string) bool {
	for _, pending := range l.requests {
		if pending.frameID == frameID {
			return true
		}
	}
	return false
}

func (l *loads) navigating() bool {
	top := l.navigations[l.mainFrame()]
	return top != nil && top.giveUp.IsZero()
}

// busyUntil returns how long there is reason to wait if nothing more happens.
func (l *loads) busyUntil(requestsUntil, deadline time.Time) time.Time {
	if l.navigating() {
		return deadline
	}
	var until time.Time
	extend := func(limits ...time.Time) {
		end := requestsUntil
		for _, limit := range limits {
			if !limit.IsZero() && limit.Before(end) {
				end = limit
			}
		}
		if end.After(until) {
			until = end
		}
	}
	for _, pending := range l.navigations {
		extend(pending.giveUp)
	}
	for _, pending := range l.requests {
		if !pending.polls && pending.frameID == "" {
			extend(pending.idleAt, pending.giveUp)
		}
	}
	return until
}

// unfinished names what has not ended.
func (l *loads) unfinished() []string {
	var labels []string
	if l.navigating() && !l.fetchingDocument(l.mainFrame()) {
		labels = append(labels, "GET "+withoutQuery(l.navigations[l.mainFrame()].url))
	}
	for _, pending := range l.requests {
		if pending.unfinished(l.now()) {
			labels = append(labels, pending.label())
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}
