package tab

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

const (
	// A navigation that a page asked for may never start: a mailto: link, or one that its script intercepts.
	navigationStartsWithin = 500 * time.Millisecond
	// Frames are mostly adverts and widgets, which a page is usable without.
	frameLoadsWithin = time.Second
	// The browser never finishes an uncacheable response whose body the page does not read.
	unreadBodyAfter = 150 * time.Millisecond
	// A page that asks one address this often, with whatever parameters, is polling it.
	pollingAfter = 8

	aborted = "net::ERR_ABORTED"
)

// FailedRequest is a request that got an error status, or no answer.
type FailedRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
}

// load is a request or a navigation under way.
type load struct {
	method, url string
	frameID     string    // set for a document
	giveUp      time.Time // when to stop expecting its end; zero for never
	polling     bool
}

func (l *load) label() string {
	address, _, _ := strings.Cut(l.url, "?")
	return l.method + " " + address
}

// loads tells the navigations and requests that an action set off from the page's background traffic.
type loads struct {
	mainFrame   string
	navigations map[string]*load // by frame id
	requests    map[string]*load // by request id
	seen        map[string]int
	knownSlow   []string

	activity     int
	documents    int
	status       int
	networkError string
	failed       []FailedRequest
}

func newLoads(mainFrame string) loads {
	return loads{mainFrame: mainFrame, navigations: map[string]*load{}, requests: map[string]*load{}, seen: map[string]int{}}
}

func (l *loads) observe(event cdp.Event) {
	switch params := event.Params; event.Method {
	case "Page.frameRequestedNavigation":
		if params.Get("disposition").Str == "currentTab" {
			l.expect(params.Get("frameId").Str, params.Get("url").Str)
		}
	case "Page.frameStartedNavigating":
		l.depart(params.Get("frameId").Str, params.Get("url").Str)
	case "Page.frameNavigated":
		l.commit(params.Get("frame"))
	case "Page.navigatedWithinDocument":
		// A page may rewrite its URL while a real navigation is on its way.
		if frameID := params.Get("frameId").Str; !l.fetchingDocument(frameID) {
			l.arrive(frameID)
		}
	case "Page.frameStoppedLoading", "Page.frameDetached", "Page.downloadWillBegin":
		l.arrive(params.Get("frameId").Str)
	case "Network.requestWillBeSent":
		l.start(params)
	case "Network.responseReceived":
		l.respond(params)
	case "Network.dataReceived":
		if request := l.requests[params.Get("requestId").Str]; request != nil && !request.giveUp.IsZero() {
			request.giveUp = time.Now().Add(frameLoadsWithin)
		}
	case "Network.loadingFinished":
		l.finish(params.Get("requestId").Str)
	case "Network.loadingFailed":
		l.abandon(params)
	}
}

func (l *loads) expect(frameID, url string) {
	if l.navigations[frameID] == nil {
		l.navigations[frameID] = &load{method: "GET", url: url, giveUp: time.Now().Add(navigationStartsWithin)}
		l.activity++
	}
}

func (l *loads) depart(frameID, url string) {
	navigation := &load{method: "GET", url: url}
	if frameID != l.mainFrame {
		navigation.giveUp = time.Now().Add(frameLoadsWithin)
	}
	l.navigations[frameID] = navigation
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
	if frameID == l.mainFrame {
		l.documents++
		l.activity++
		clear(l.navigations)
		clear(l.requests)
		clear(l.seen)
		l.knownSlow = nil
	}
}

func (l *loads) fetchingDocument(frameID string) bool {
	for _, request := range l.requests {
		if request.frameID == frameID {
			return true
		}
	}
	return false
}

func (l *loads) start(params gjson.Result) {
	id := params.Get("requestId").Str
	request := &load{method: params.Get("request.method").Str, url: params.Get("request.url").Str}
	if redirected := l.requests[id]; redirected != nil {
		redirected.method, redirected.url = request.method, request.url
		return
	}
	switch params.Get("type").Str {
	case "Document":
		request.frameID = params.Get("frameId").Str
		if request.frameID == l.mainFrame {
			l.status, l.networkError = 0, ""
		}
	case "XHR", "Fetch":
		exact := request.method + request.url + params.Get("request.postData").Str
		l.seen[exact]++
		l.seen[request.label()]++
		// A list is often read before a change and again after it, so only a third time is polling.
		request.polling = l.seen[exact] > 2 || l.seen[request.label()] > pollingAfter
	case "Script", "Stylesheet":
		// A worker's script ends in the worker, where this connection does not listen.
		if params.Get("loaderId").Str == "" {
			return
		}
	default:
		return
	}
	l.requests[id] = request
	if !request.polling {
		l.activity++
	}
}

func (l *loads) respond(params gjson.Result) {
	id := params.Get("requestId").Str
	request := l.requests[id]
	if request == nil {
		return
	}
	response := params.Get("response")
	status := int(response.Get("status").Int())
	if request.frameID == l.mainFrame {
		l.status = status
	} else if status >= 400 {
		l.failed = report(l.failed, FailedRequest{Method: request.method, URL: request.url, Status: status})
	}
	switch {
	case response.Get("mimeType").Str == "text/event-stream", request.frameID != "" && request.frameID != l.mainFrame:
		l.finish(id)
	case params.Get("type").Str == "Fetch" && strings.Contains(response.Get("headers").Raw, "no-store"):
		request.giveUp = time.Now().Add(unreadBodyAfter)
		l.activity++
	}
}

func (l *loads) finish(id string) {
	if request := l.requests[id]; request != nil {
		delete(l.requests, id)
		if !request.polling {
			l.activity++
		}
	}
}

func (l *loads) abandon(params gjson.Result) {
	id, reason := params.Get("requestId").Str, params.Get("errorText").Str
	request := l.requests[id]
	l.finish(id)
	switch {
	case request == nil:
	case reason == aborted:
		if request.frameID == l.mainFrame {
			l.status = 0
		}
		if request.frameID != "" && !l.fetchingDocument(request.frameID) {
			l.arrive(request.frameID)
		}
	case request.frameID == l.mainFrame:
		// An error status with an empty body gets the browser's own page, but is no fault of the network.
		if l.status < 400 {
			l.networkError = reason
		}
	default:
		l.failed = report(l.failed, FailedRequest{Method: request.method, URL: request.url, Error: reason})
	}
}

func (l *loads) navigating() bool {
	navigation := l.navigations[l.mainFrame]
	return navigation != nil && navigation.giveUp.IsZero()
}

// busyUntil returns how long there is reason to wait if nothing more happens.
func (l *loads) busyUntil(requestsUntil, deadline time.Time) time.Time {
	if l.navigating() {
		return deadline
	}
	var until time.Time
	extend := func(pending *load) {
		end := requestsUntil
		if !pending.giveUp.IsZero() && pending.giveUp.Before(end) {
			end = pending.giveUp
		}
		if end.After(until) {
			until = end
		}
	}
	for _, navigation := range l.navigations {
		extend(navigation)
	}
	for _, request := range l.requests {
		if !request.polling && request.frameID == "" && !slices.Contains(l.knownSlow, request.label()) {
			extend(request)
		}
	}
	return until
}

func (l *loads) unfinished() []string {
	var labels []string
	if l.navigating() {
		labels = append(labels, l.navigations[l.mainFrame].label())
	}
	for _, request := range l.requests {
		if !request.polling && request.giveUp.IsZero() {
			labels = append(labels, request.label())
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}
