package inflight

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/internal/waits"
)

// Aborted is the error of a request that was called off, or that became a download.
const Aborted = "net::ERR_ABORTED"

// FailureFrom words the reason in a Network.loadingFailed event.
func FailureFrom(params gjson.Result) string {
	return strings.TrimSpace(params.Get("errorText").Str + " " + params.Get("corsErrorStatus.corsError").Str + params.Get("blockedReason").Str)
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
	// maybeWork marks a poll that only the input started. On a slow machine, a chain of reads has pauses too.
	maybeWork bool
	write     *Write // nil unless it is one of the input's
	answered  bool   // its status has come
	unread    bool   // its body is probably whole, and of no interest to the page
}

func (r *request) writes() bool { return IsWriteMethod(r.method) }

func (r *request) label() string {
	if r.method == "" {
		return "an answer over a WebSocket"
	}
	return r.method + " " + withoutQuery(r.url)
}

func (r *request) unfinished(now time.Time) bool {
	switch {
	case r.polls:
		return now.Sub(r.started) > waits.Background
	case r.method == "":
		return !r.answered || now.Before(r.idleAt)
	}
	return !r.unread
}

func withoutQuery(url string) string {
	address, _, _ := strings.Cut(url, "?")
	return address
}

// requestOf reads Network.requestWillBeSent. It returns nil for what no action waits for, such as a picture.
func requestOf(params gjson.Result) *request {
	asked := params.Get("request")
	r := &request{method: asked.Get("method").Str, url: asked.Get("url").Str, document: params.Get("loaderId").Str, sameSite: asked.Get("isSameSite").Bool()}
	switch params.Get("type").Str {
	case "Document":
		r.frameID = params.Get("frameId").Str
	case "XHR", "Fetch", "EventSource":
		if r.shape = shapeOf(r, asked.Get("postData").Str); !r.writes() {
			r.question = r.method + withoutCacheBusters(r.url, params.Get("wallTime").Float())
		}
	case "Script", "Stylesheet":
		// A worker's script ends in the worker, where this connection does not listen.
		if r.shape = shapeOf(r, ""); r.document == "" {
			return nil
		}
	default:
		return nil
	}
	return r
}

func (t *Tracker) start(id string, params gjson.Result) {
	if redirected := t.requests[id]; redirected != nil {
		redirected.method, redirected.url = params.Get("request.method").Str, params.Get("request.url").Str
		// A redirect that keeps the method sends the write on, and any other is its answer.
		if !redirected.writes() {
			redirected.write.answer(int(params.Get("redirectResponse.status").Int()))
		}
		return
	}
	started := requestOf(params)
	if started == nil {
		return
	}
	if started.started, started.onLoad = t.now(), t.documents > 0; started.frameID == t.mainFrame() {
		t.status, t.networkError = 0, ""
	}
	// A write that is made again, as a search is at each key, has taken the place of the one that was cancelled.
	t.cancelled = slices.DeleteFunc(t.cancelled, func(earlier *request) bool { return earlier.label() == started.label() })
	t.track(id, started, params)
	t.attribute(started, params)
}

func (t *Tracker) track(id string, started *request, params gjson.Result) {
	t.requests[id] = started
	if started.polls = t.repeats.isPoll(started.question, params.Get("timestamp").Float(), int(t.Inputs.Load()-t.inputsBefore)); !started.polls {
		t.activity++
	}
	if t.slow.has(started) {
		started.giveUp = started.started.Add(waits.Background)
	}
}

func (t *Tracker) respond(id string, params gjson.Result) {
	pending := t.requests[id]
	if pending == nil {
		return
	}
	pending.answered = true
	response := params.Get("response")
	status, mimeType := int(response.Get("status").Int()), response.Get("mimeType").Str
	if pending.write.answer(status); pending.frameID == t.mainFrame() {
		t.status = status
	} else if status >= http.StatusBadRequest {
		t.fail(pending, FailedRequest{Status: status})
	}
	switch headers := strings.ToLower(response.Get("headers").Raw); {
	case pending.frameID == t.mainFrame():
	case pending.frameID != "":
		t.finish(id, params)
	case mimeType == "text/event-stream":
		// One that a page opens by itself is a subscription, and one that input opens may be the answer.
		if pending.idleAt = t.now().Add(waits.StreamIdle); pending.onLoad {
			pending.giveUp = pending.started.Add(waits.Background)
		}
	case params.Get("type").Str == "Fetch" && strings.Contains(headers, "no-store"):
		pending.unread = strings.Contains(headers, `"content-length"`) || status == http.StatusNoContent ||
			slices.Contains([]string{"application/json", "text/html"}, mimeType)
		if pending.idleAt = t.now().Add(waits.StreamIdle); pending.unread {
			pending.idleAt = t.now().Add(waits.UnreadBody)
		}
		if !pending.polls {
			t.activity++
		}
	}
}

func (t *Tracker) receive(id string) {
	if pending := t.requests[id]; pending != nil && !pending.idleAt.IsZero() {
		pending.unread, pending.idleAt = false, t.now().Add(waits.StreamIdle)
	}
}

func (t *Tracker) finish(id string, params gjson.Result) {
	pending := t.requests[id]
	if pending == nil {
		return
	}
	delete(t.requests, id)
	t.repeats.end(pending.question, params.Get("timestamp").Float())
	t.slow.markEnded(pending)
	if !pending.polls {
		t.activity++
	}
}

func (t *Tracker) abandon(id string, params gjson.Result) {
	pending, reason := t.requests[id], params.Get("errorText").Str
	if pending == nil {
		return
	}
	t.finish(id, params)
	pending.write.fail(reason, params.Get("canceled").Bool())
	switch {
	case reason == Aborted:
		t.cancel(pending)
		if pending.frameID == t.mainFrame() {
			t.status = 0
		}
		if pending.frameID != "" && !t.fetchingDocument(pending.frameID) {
			t.arrive(pending.frameID)
		}
	case pending.frameID == t.mainFrame():
		// An error status with an empty body gets the browser's own page, but is no fault of the network.
		if t.status < http.StatusBadRequest {
			t.networkError = reason
		}
	default:
		t.fail(pending, FailedRequest{Error: reason})
	}
}
