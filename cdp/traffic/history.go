package traffic

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/quote"
)

// The bounds of a document's history. The oldest requests give way.
const (
	historyHolds = 1000
	longestURL   = 4000
)

const historyExpression = `JSON.stringify(performance.past ?? [])`

// Entry is a past request, as a document remembers it.
type Entry struct {
	Exchange
	// ID is the browser's for the request, with the number of the redirect if it follows one.
	ID      string  `json:"id,omitempty"`
	FrameID string  `json:"frame,omitempty"` // empty for the top frame
	At      float64 `json:"at"`              // its start, in milliseconds
}

// History keeps the requests that a connection sees in the document that made them, for later commands. Resource Timing
// has no methods, errors or sockets, and fills up. It does have the assets of a page's load, which are left to it.
type History struct {
	recorder *Recorder
	script   string

	mu           sync.Mutex // guards the fields below, and is taken before the recorder's
	inputsAtLoad int64
	stored       map[*hop]storedHop
}

type storedHop struct {
	state hopState
	call  *cdp.Pending
}

type hopState struct {
	status  int
	pending bool
	failure string
}

// NewHistory listens to a tab. It switches no events on, and so sees what an action's watch does.
// The script is a function that adds entries to the list that Read reads.
func NewHistory(t *tab.Tab, script string) *History {
	h := &History{script: script, stored: map[*hop]storedHop{}}
	h.recorder = newRecorder(t, Options{Keep: func(*Exchange) bool { return true }})
	t.Listen(h.observe)
	return h
}

func (h *History) observe(event cdp.Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r, params := h.recorder, event.Params
	switch event.Method {
	case "Page.frameNavigated":
		if event.SessionID == r.tab.Session.ID() && !params.Get("frame.parentId").Exists() {
			h.inputsAtLoad = r.tab.Requests.Inputs.Load()
			h.forget(func(old *hop) bool { return old.loaderID != params.Get("frame.loaderId").Str })
		}
	case "Network.requestWillBeSent", "Network.webSocketCreated":
		if isAsset(params.Get("type").Str) && r.tab.Requests.Inputs.Load() == h.inputsAtLoad {
			return
		}
		if len(r.chains) >= historyHolds && len(r.hops) > 0 {
			oldest := r.hops[0].id
			h.forget(func(old *hop) bool { return old.id == oldest })
		}
		r.observe(event)
	case "Network.responseReceived", "Network.loadingFinished", "Network.loadingFailed",
		"Network.webSocketWillSendHandshakeRequest", "Network.webSocketHandshakeResponseReceived", "Network.webSocketFrameError":
		if r.chains[params.Get("requestId").Str] != nil {
			r.observe(event)
		}
	}
}

func (h *History) forget(gone func(*hop) bool) {
	r := h.recorder
	r.hops = slices.DeleteFunc(r.hops, gone)
	maps.DeleteFunc(h.stored, func(old *hop, _ storedHop) bool { return gone(old) })
	maps.DeleteFunc(r.chains, func(_ string, old *chain) bool { return !old.hops[0].kept || gone(old.hops[0]) })
}

// Store sends what is new to a world of the top document, and does not wait: it goes ahead of a call that is made anyway.
func (h *History) Store(world string) {
	h.mu.Lock()
	var entries []Entry
	var sent []*hop
	for _, each := range h.recorder.hops {
		hops := h.recorder.chains[each.id].hops
		last, state := h.stored[each], hopState{each.Status, each.Pending, each.Error}
		isTop := each.frameID == h.recorder.tab.MainFrame()
		// Until the top document has loaded, the world may be that of the one before.
		navigating := each.Type == "document" && isTop && hops[len(hops)-1].Pending
		if navigating || (last.call != nil && last.state == state && !refused(last.call)) {
			continue
		}
		h.stored[each] = storedHop{state: state}
		entries, sent = append(entries, each.entry(slices.Index(hops, each), isTop)), append(sent, each)
	}
	if h.mu.Unlock(); len(entries) == 0 {
		return
	}
	call := h.recorder.tab.Send("Runtime.callFunctionOn", cdp.Params{
		"functionDeclaration": h.script, "uniqueContextId": world, "arguments": []cdp.Params{{"value": entries}},
	})
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, each := range sent {
		if last, ok := h.stored[each]; ok {
			h.stored[each] = storedHop{last.state, call}
		}
	}
}

// Read returns what this and earlier connections have stored in a world, each request as it was last seen.
func (h *History) Read(ctx context.Context, world string) (entries []Entry, full bool, err error) {
	answer, err := h.recorder.tab.Call(ctx, "Runtime.evaluate", cdp.Params{
		"expression": historyExpression, "uniqueContextId": world,
	})
	if err == nil {
		err = json.Unmarshal([]byte(answer.Get("result.value").Str), &entries)
	}
	full = len(entries) >= historyHolds
	var latest []Entry
	places := map[string]int{}
	for _, entry := range entries {
		if i, known := places[entry.ID]; known && entry.ID != "" {
			latest[i] = entry
		} else {
			places[entry.ID], latest = len(latest), append(latest, entry)
		}
	}
	return latest, full, err
}

// refused is true of a call to a world that had gone.
func refused(call *cdp.Pending) bool {
	if !call.Answered() {
		return false
	}
	_, err := call.Wait(context.Background())
	return err != nil
}

func (h *hop) entry(redirects int, isTop bool) Entry {
	entry := Entry{Exchange: h.Exchange, ID: h.id, FrameID: h.frameID, At: float64(h.started.UnixMilli())}
	if entry.URL, entry.Duration = quote.Clip(h.URL, longestURL), h.total.Milliseconds(); redirects > 0 {
		entry.ID += fmt.Sprint("/", redirects)
	}
	if isTop {
		entry.FrameID = ""
	}
	if isTop && h.Type == "document" {
		entry.ID, entry.MIME = "", "" // It is stored once, with every page load.
	}
	return entry
}
