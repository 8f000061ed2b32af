package monitor

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/inflight"
	"tabwire/internal/secret"
)

// Request is one that has its status or has failed. Each hop of a redirect is one.
type Request struct {
	Method string
	// URL has its credentials masked, and Address is the whole.
	URL, Address string
	Type         string // Document, XHR, Script and so on
	Status       int
	Error        string
	Took         time.Duration

	started  time.Time
	tabID    string
	document string // the loader of the document that made it
}

func (r Request) failed() bool {
	return (r.Status >= http.StatusBadRequest || r.Error != "") && !inflight.Excused(r.Address, r.Type, r.Status, r.Error)
}

// Unanswered lists the requests that have had no status yet, oldest first.
func (m *Monitor) Unanswered() (requests []Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, request := range m.pending {
		// A worker's script is answered in the worker.
		if request.Status == 0 && request.document != "" {
			request.Took = time.Since(request.started)
			requests = append(requests, *request)
		}
	}
	slices.SortFunc(requests, func(a, b Request) int { return a.started.Compare(b.started) })
	return requests[:min(len(requests), maxErrors)]
}

func (m *Monitor) observeRequest(event cdp.Event, tabID string) {
	params := event.Params
	if event.Method == "Page.frameNavigated" && !params.Get("frame.parentId").Exists() {
		m.forgetEarlierDocuments(tabID, params.Get("frame.loaderId").Str)
	}
	if !strings.HasPrefix(event.Method, "Network.") {
		return
	}
	id := params.Get("requestId").Str
	switch request := m.pending[id]; {
	case event.Method == "Network.requestWillBeSent":
		if request != nil {
			request.Status = int(params.Get("redirectResponse.status").Int())
			m.note(request)
		}
		if address := strings.Clone(params.Get("request.url").Str); !strings.HasPrefix(address, "data:") {
			m.pending[strings.Clone(id)] = &Request{
				Method: params.Get("request.method").Str, Address: address, Type: params.Get("type").Str,
				started: time.Now(), tabID: tabID, document: params.Get("loaderId").Str,
			}
		}
	case request == nil:
	case event.Method == "Network.responseReceived":
		request.Status = int(params.Get("response.status").Int())
		m.note(request)
	case event.Method == "Network.loadingFinished":
		delete(m.pending, id)
	case event.Method == "Network.loadingFailed":
		delete(m.pending, id)
		// A page calls requests off whenever it moves on, and an error status has been noted already.
		if params.Get("errorText").Str != inflight.Aborted && request.Status < http.StatusBadRequest {
			request.Error = inflight.FailureFrom(params)
			m.note(request)
		}
	}
}

// forgetEarlierDocuments drops the unanswered requests of a page that has gone, whose end the browser does not tell.
func (m *Monitor) forgetEarlierDocuments(tabID, current string) {
	maps.DeleteFunc(m.pending, func(_ string, request *Request) bool { return request.tabID == tabID && request.document != current })
}

func (m *Monitor) note(request *Request) {
	failed := request.failed() && (m.Meant == nil || !m.Meant(*request))
	if !failed && !m.Details {
		return
	}
	noted := *request
	noted.URL, noted.Took = secret.MaskURL(noted.Address), time.Since(noted.started)
	if failed {
		m.activity.Failed = add(m.activity.Failed, noted, maxErrors)
	}
	if m.Details {
		m.activity.Requests = add(m.activity.Requests, noted, maxOthers)
	}
}
