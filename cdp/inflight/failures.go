package inflight

import "slices"

// Beyond this many, further failed reads say nothing new.
const maxFailures = 20

// FailedRequest is a request that got an error status, or no answer.
type FailedRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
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
