package traffic

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/inflight"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
)

// The bounds of one recording.
const (
	MaxExchanges  = 10_000
	maxBodyBytes  = 10 << 20
	maxTotalBytes = 100 << 20
)

// Options say what to record.
type Options struct {
	// Keep picks requests by their method, URL and type.
	Keep func(*Exchange) bool
	// Bodies picks, among those, the ones whose bodies are wanted. It is nil if none are.
	Bodies func(*Exchange) bool
	// Messages also records what WebSockets and event streams carry. Earlier names those that are open already.
	Messages bool
	Earlier  []Entry
}

// Recorder follows the requests of a tab, its frames and its workers.
type Recorder struct {
	tab     *tab.Tab
	options Options
	stop    func()
	changed chan struct{}

	mu        sync.Mutex // guards the fields below
	hops      []*hop
	chains    map[string]*chain // by request id
	bodyBytes int64
	dropped   int
}

func newRecorder(t *tab.Tab, options Options) *Recorder {
	return &Recorder{tab: t, options: options, chains: map[string]*chain{}, changed: make(chan struct{}, 1)}
}

// Record starts to record.
func Record(ctx context.Context, t *tab.Tab, options Options) (*Recorder, error) {
	r := newRecorder(t, options)
	stopListening := t.Listen(r.observe)
	stopFollowing, err := t.Follow(ctx, func(session *cdp.Session) *cdp.Pending {
		enabled := t.WatchNetwork(session)
		// Without this, the answer to a request is lost when the page goes elsewhere right after it. With it, the start
		// of a stream is.
		if options.Bodies != nil {
			session.Send("Network.configureDurableMessages", cdp.Params{"maxTotalBufferSize": maxTotalBytes, "maxResourceBufferSize": maxBodyBytes})
		}
		return enabled
	})
	if err != nil {
		stopListening()
		return nil, err
	}
	r.stop = sync.OnceFunc(func() {
		stopListening()
		stopFollowing()
	})
	return r, nil
}

func (r *Recorder) observe(event cdp.Event) {
	session := r.tab.SessionOf(event)
	id := event.Params.Get("requestId").Str
	if session == nil || id == "" || !strings.HasPrefix(event.Method, "Network.") {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.chains[id] == nil {
		if len(r.hops) >= MaxExchanges {
			if event.Method == "Network.requestWillBeSent" {
				r.dropped++
			}
			return
		}
		r.chains[id] = &chain{}
	}
	switch requests, params := r.chains[id], event.Params; event.Method {
	case "Network.requestWillBeSent":
		r.begin(session, id, params)
	case "Network.webSocketCreated":
		r.add(requests, &hop{id: id, Exchange: Exchange{Method: http.MethodGet, URL: params.Get("url").Str, Type: "websocket", started: time.Now()}})
	case "Network.requestWillBeSentExtraInfo":
		requests.wireSent = append(requests.wireSent, params)
	case "Network.responseReceivedExtraInfo":
		requests.wireReceived = append(requests.wireReceived, params)
	default:
		if len(requests.hops) == 0 && r.options.Messages {
			r.joinEarlier(requests, id, event.Method)
		}
		if len(requests.hops) > 0 {
			// A frame's document starts in its parent's process and ends in its own.
			last := requests.hops[len(requests.hops)-1]
			last.session = session
			if r.advance(last, event.Method, params); r.options.Messages && last.kept {
				r.noteMessage(last, event.Method, params)
			}
		}
	}
}

func (r *Recorder) begin(session *cdp.Session, id string, params gjson.Result) {
	requests, request := r.chains[id], params.Get("request")
	if redirect := params.Get("redirectResponse"); redirect.Exists() && len(requests.hops) > 0 {
		last := requests.hops[len(requests.hops)-1]
		last.answer(redirect, params)
		last.onWire = params.Get("redirectHasExtraInfo").Bool()
		last.end(params)
	}
	h := &hop{session: session, id: id, clock: params.Get("timestamp").Num, onWire: true, Exchange: Exchange{
		Method: request.Get("method").Str, URL: request.Get("url").Str, Type: strings.ToLower(params.Get("type").Str),
		RequestHeader: intercept.HeaderFrom(request.Get("headers")), Pending: true,
		started: time.UnixMicro(int64(params.Get("wallTime").Num * 1e6)),
	}}
	h.frameID, h.loaderID = params.Get("frameId").Str, params.Get("loaderId").Str
	if r.add(requests, h) && request.Get("hasPostData").Bool() && r.wantsBody(h) {
		if h.RequestBody = request.Get("postData").Str; h.RequestBody == "" {
			h.postData = session.Send("Network.getRequestPostData", cdp.Params{"requestId": id})
		}
	}
}

func (r *Recorder) add(requests *chain, h *hop) (kept bool) {
	requests.hops = append(requests.hops, h)
	if h.kept = !strings.HasPrefix(h.URL, "data:") && r.options.Keep(&h.Exchange); h.kept {
		r.hops = append(r.hops, h)
	}
	return h.kept
}

func (r *Recorder) advance(h *hop, method string, params gjson.Result) {
	switch method {
	case "Network.responseReceived":
		h.answer(params.Get("response"), params)
		h.onWire = params.Get("hasExtraInfo").Bool()
	case "Network.webSocketWillSendHandshakeRequest":
		h.clock, h.RequestHeader = params.Get("timestamp").Num, intercept.HeaderFrom(params.Get("request.headers"))
	case "Network.webSocketHandshakeResponseReceived":
		h.answer(params.Get("response"), params)
	case "Network.webSocketFrameError":
		h.Error = params.Get("errorMessage").Str
	case "Network.dataReceived":
		h.decoded += params.Get("dataLength").Int()
	case "Network.loadingFinished":
		h.Size = params.Get("encodedDataLength").Int()
		h.end(params)
		r.askForBody(h)
	case "Network.loadingFailed":
		// The browser calls it an abort when there is no body to read.
		if params.Get("errorText").Str != inflight.Aborted || (h.Status != http.StatusNoContent && h.Method != http.MethodHead) {
			h.Error = inflight.FailureFrom(params)
		}
		h.end(params)
	}
	select {
	case r.changed <- struct{}{}:
	default:
	}
}
