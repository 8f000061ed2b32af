package tab

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	// A stream that has been silent for this long may stay so.
	streamIdleAfter = time.Second
	// The browser never finishes an uncacheable response whose body the page does not read.
	unreadBodyAfter = 150 * time.Millisecond
	// What is expected to stay open gets this long to bring its first news.
	backgroundGrace = 300 * time.Millisecond

	aborted = "net::ERR_ABORTED"
)

// FailedRequest is a request that got an error status, or no answer.
type FailedRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
}

// request is one that is under way, or an exchange of messages over a WebSocket.
type request struct {
	method, url string // empty for a WebSocket
	frameID     string // set if it asks for a document
	document    string // the loader of the document that made it
	question    string // what it asks, if it may be a poll
	shape       string // what it has in common with others like it, if it may be known as slow
	started     time.Time
	idleAt      time.Time // when to stop waiting unless more data comes; zero for never
	giveUp      time.Time // when to stop waiting in any case; zero for never

	sameSite bool
	onLoad   bool // a new document made it, with no input
	polls    bool
	answered bool // its status has come
	unread   bool // its body is probably whole, and of no interest to the page
}

func (r *request) writes() bool {
	return !slices.Contains([]string{"", http.MethodGet, http.MethodHead, http.MethodOptions}, r.method)
}

func (r *request) label() string {
	if r.method == "" {
		return "an answer over a WebSocket"
	}
	return r.method + " " + withoutQuery(r.url)
}

func (r *request) unfinished(now time.Time) bool {
	switch {
	case r.polls:
		return now.Sub(r.started) > backgroundGrace
	case r.method == "":
		return !r.answered || now.Before(r.idleAt)
	}
	return !r.unread
}

func withoutQuery(url string) string {
	address, _, _ := strings.Cut(url, "?")
	return address
}

func (l *loads) start(id string, params gjson.Result) {
	asked := params.Get("request")
	if redirected := l.requests[id]; redirected != nil {
		redirected.method, redirected.url = asked.Get("method").Str, asked.Get("url").Str
		return
	}
	started := &request{
		method: asked.Get("method").Str, url: asked.Get("url").Str, document: params.Get("loaderId").Str,
		started: l.now(), sameSite: asked.Get("isSameSite").Bool(), onLoad: l.documents > 0,
	}
	switch params.Get("type").Str {
	case "Document":
		if started.frameID = params.Get("frameId").Str; started.frameID == l.mainFrame() {
			l.status, l.networkError = 0, ""
		}
	case "XHR", "Fetch", "EventSource":
		if started.shape = shapeOf(started, asked.Get("postData").Str); !started.writes() {
			started.question = started.method + withoutCacheBusters(started.url, params.Get("wallTime").Float())
		}
	case "Script", "Stylesheet":
		// A worker's script ends in the worker, where this connection does not listen.
		if started.shape = shapeOf(started, ""); started.document == "" {
			return
		}
	default:
		return
	}
	// A write that is made again, as a search is at each key, has taken the place of the one that was cancelled.
	l.cancelled = slices.DeleteFunc(l.cancelled, func(earlier *request) bool { return earlier.label() == started.label() })
	l.track(id, started, params)
}

func (l *loads) track(id string, started *request, params gjson.Result) {
	l.requests[id] = started
	if started.polls = l.repeats.isPoll(started.question, params.Get("timestamp").Float()); !started.polls {
		l.activity++
	}
	if l.slow.has(started) {
		started.giveUp = started.started.Add(backgroundGrace)
	}
}

func (l *loads) respond(id string, params gjson.Result) {
	pending := l.requests[id]
	if pending == nil {
		return
	}
	pending.answered = true
	response := params.Get("response")
	status, mimeType := int(response.Get("status").Int()), response.Get("mimeType").Str
	if pending.frameID == l.mainFrame() {
		l.status = status
	} else if status >= http.StatusBadRequest {
		l.fail(pending, FailedRequest{Status: status})
	}
	switch headers := strings.ToLower(response.Get("headers").Raw); {
	case pending.frameID == l.mainFrame():
	case pending.frameID != "":
		l.finish(id, params)
	case mimeType == "text/event-stream":
		// One that a page opens by itself is a subscription, and one that input opens may be the answer.
		if pending.idleAt = l.now().Add(streamIdleAfter); pending.onLoad {
			pending.giveUp = pending.started.Add(backgroundGrace)
		}
	case params.Get("type").Str == "Fetch" && strings.Contains(headers, "no-store"):
		pending.unread = strings.Contains(headers, `"content-length"`) || status == http.StatusNoContent ||
			slices.Contains([]string{"application/json", "text/html"}, mimeType)
		if pending.idleAt = l.now().Add(streamIdleAfter); pending.unread {
			pending.idleAt = l.now().Add(unreadBodyAfter)
		}
		if !pending.polls {
			l.activity++
		}
	}
}

func (l *loads) receive(id string) {
	if pending := l.requests[id]; pending != nil && !pending.idleAt.IsZero() {
		pending.unread, pending.idleAt = false, l.now().Add(streamIdleAfter)
	}
}

func (l *loads) finish(id string, params gjson.Result) {
	pending := l.requests[id]
	if pending == nil {
		return
	}
	delete(l.requests, id)
	l.repeats.end(pending.question, params.Get("timestamp").Float())
	l.slow.noteEnded(pending)
	if !pending.polls {
		l.activity++
	}
}

func (l *loads) abandon(id string, params gjson.Result) {
	pending, reason := l.requests[id], params.Get("errorText").Str
	l.finish(id, params)
	switch {
	case pending == nil:
	case reason == aborted:
		l.cancel(pending)
		if pending.frameID == l.mainFrame() {
			l.status = 0
		}
		if pending.frameID != "" && !l.fetchingDocument(pending.frameID) {
			l.arrive(pending.frameID)
		}
	case pending.frameID == l.mainFrame():
		// An error status with an empty body gets the browser's own page, but is no fault of the network.
		if l.status < http.StatusBadRequest {
			l.networkError = reason
		}
	default:
		l.fail(pending, FailedRequest{Error: reason})
	}
}

// fail keeps every write, however many reads have failed before it.
func (l *loads) fail(failed *request, how FailedRequest) {
	how.Method, how.URL = failed.method, failed.url
	if len(l.failed) < maxReported || (failed.writes() && !slices.Contains(l.failed, how)) {
		l.failed = append(l.failed, how)
	}
}

// cancel notes a write that the page left or called off before its answer. What goes to other sites as a page is left
// is statistics.
func (l *loads) cancel(dropped *request) {
	superseded := false
	for _, pending := range l.requests {
		superseded = superseded || (pending.label() == dropped.label() && pending.started.After(dropped.started))
	}
	if dropped.writes() && !dropped.answered && dropped.frameID == "" && dropped.sameSite && !superseded {
		l.cancelled = append(l.cancelled, dropped)
	}
}

// failures lists writes first, since only the first few are printed.
func (l *loads) failures() []FailedRequest {
	var writes, reads []FailedRequest
	for _, failed := range l.failed {
		if (&request{method: failed.Method}).writes() {
			writes = append(writes, failed)
		} else {
			reads = append(reads, failed)
		}
	}
	return append(writes, reads...)
}

func (l *loads) cancelledWrites() (labels []string) {
	for _, dropped := range l.cancelled {
		labels = append(labels, dropped.label())
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}
