package inflight

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/internal/origin"
)

// Write is a form or a script's request of any method but GET, HEAD and OPTIONS. A beacon is none.
type Write struct {
	Method, URL string
	// Status is 0 while there is no answer.
	Status int
	// Error says why no answer will come.
	Error string
	// Left says that the page went away without waiting for the answer.
	Left bool

	// content tells the same write when it is sent again. It is "" if the body is too long to be seen.
	content string
	// maybeBeacon marks JSON for another site, which is an API's if that site answers, and telemetry if it is blocked.
	maybeBeacon bool
	cancelled   bool
	frameID     string
}

// Succeeded reports an answer that is no error.
func (w Write) Succeeded() bool { return w.Status > 0 && w.Status < http.StatusBadRequest }

// pending is false for nil, as most requests are no write. So the methods below do nothing for those.
func (w *Write) pending() bool { return w != nil && w.Status == 0 && w.Error == "" }

func (w *Write) awaited() bool { return w.pending() && !w.maybeBeacon }

func (w *Write) answer(status int) {
	if w.pending() {
		w.Status = status
	}
}

func (w *Write) fail(reason string, cancelled bool) {
	if w.pending() {
		w.Error, w.cancelled = reason, cancelled
	}
}

// replacedBy reports a failure that the page dealt with, by trying again or by asking for something newer.
func (w Write) replacedBy(later Write) bool {
	again := (w.content != "" && w.content == later.content) || (w.Status == http.StatusUnauthorized && w.URL == later.URL)
	return !w.Succeeded() && w.Method == later.Method && (again || (w.cancelled && withoutQuery(w.URL) == withoutQuery(later.URL)))
}

// WithoutBeacons drops the writes that a page sent on its way out, where the action's purpose lay elsewhere.
func WithoutBeacons(sent []Write, followedLink bool) []Write {
	if followedLink || slices.ContainsFunc(sent, Write.Succeeded) {
		return slices.DeleteFunc(sent, func(write Write) bool { return write.Left })
	}
	return sent
}

// writeOf reads Network.requestWillBeSent. It returns nil for a request that is no write to the page's site or to one
// of sites.
func writeOf(params gjson.Result, sites []string) *Write {
	request, kind := params.Get("request"), params.Get("type").Str
	write := &Write{
		Method: request.Get("method").Str, URL: request.Get("url").Str,
		frameID: params.Get("frameId").Str,
	}
	if !IsWriteMethod(write.Method) || !slices.Contains([]string{"Document", "XHR", "Fetch"}, kind) {
		return nil
	}
	if body := request.Get("postData"); body.Exists() || !request.Get("hasPostData").Bool() {
		write.content = write.Method + " " + write.URL + " " + body.Str
	}
	headers := map[string]string{}
	for name, value := range request.Get("headers").Map() {
		headers[strings.ToLower(name)] = value.Str
	}
	to := origin.Of(write.URL)
	switch {
	case request.Get("isSameSite").Bool(), to == origin.Of(params.Get("documentURL").Str), slices.Contains(sites, to):
	case kind == "Document", write.Method != http.MethodPost, headers["authorization"] != "":
		// A site's own API may live under another name. No beacon can be sent like this.
	case strings.Contains(headers["content-type"], "json"):
		write.maybeBeacon = true
	default:
		return nil
	}
	return write
}

// IsWriteMethod reports whether a request of this method may change something on its server.
func IsWriteMethod(method string) bool {
	return !slices.Contains([]string{"", http.MethodGet, http.MethodHead, http.MethodOptions}, method)
}
