package inflight

import (
	"net/http"
	"slices"
	"strings"
)

// Beyond this many, further failed reads say nothing new.
const maxFailures = 20

// FailedRequest is a request that got an error status, or no answer.
type FailedRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
}

// Excused reports whether a request's failure is no fault of the page: it was called off, tabwire blocked it, or it is
// for the icon that the browser asks every site for.
func Excused(url, resourceType string, status int, failure string) bool {
	isIcon := strings.HasSuffix(url, "/favicon.ico") && strings.EqualFold(resourceType, "other")
	return isIcon || (status < http.StatusBadRequest && (failure == Aborted || strings.HasPrefix(failure, "net::ERR_BLOCKED_BY_CLIENT")))
}

// fail keeps every write, however many reads have failed before it.
func (t *Tracker) fail(failed *request, how FailedRequest) {
	how.Method, how.URL = failed.method, failed.url
	if len(t.failed) < maxFailures || (failed.writes() && !slices.Contains(t.failed, how)) {
		t.failed = append(t.failed, how)
	}
}

// cancel notes a write that the page left or called off before its answer. What goes to other sites as a page is left
// is statistics.
func (t *Tracker) cancel(dropped *request) {
	superseded := false
	for _, pending := range t.requests {
		superseded = superseded || (pending.label() == dropped.label() && pending.started.After(dropped.started))
	}
	if dropped.writes() && !dropped.answered && dropped.frameID == "" && dropped.sameSite && !superseded {
		t.cancelled = append(t.cancelled, dropped)
	}
}

func (t *Tracker) failures() []FailedRequest {
	var writes, reads []FailedRequest
	for _, failed := range t.failed {
		if IsWriteMethod(failed.Method) {
			writes = append(writes, failed)
		} else {
			reads = append(reads, failed)
		}
	}
	return append(writes, reads...)
}

func (t *Tracker) cancelledWrites() (labels []string) {
	for _, dropped := range t.cancelled {
		labels = append(labels, dropped.label())
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}
