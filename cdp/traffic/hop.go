package traffic

import (
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
)

// chain is a request through its redirects. The headers that really travelled, cookies included, are announced
// apart from the rest, and may come before or after it.
type chain struct {
	hops                   []*hop
	wireSent, wireReceived []gjson.Result
}

func (c *chain) useWireHeaders() {
	n := 0
	for _, h := range c.hops {
		if !h.onWire {
			continue
		}
		if n < len(c.wireSent) {
			h.RequestHeader = intercept.HeaderFrom(c.wireSent[n].Get("headers"))
		}
		if n < len(c.wireReceived) {
			// The page was told 200 for a 304, and nothing for an answer that CORS refused.
			h.ResponseHeader = intercept.Overlay(h.ResponseHeader, intercept.HeaderFrom(c.wireReceived[n].Get("headers")))
			if h.Status == 0 {
				h.Status = int(c.wireReceived[n].Get("statusCode").Int())
			}
		}
		n++
	}
}

// hop is an Exchange while it is being recorded.
type hop struct {
	Exchange
	session        *cdp.Session
	id             string
	frameID        string
	loaderID       string
	clock          float64 // the browser's, at the start
	decoded        int64
	onWire         bool
	kept           bool
	postData, body *cdp.Pending
	stream         *eventStream // of a fetch, which the browser does not split into messages
}

func (h *hop) answer(response, event gjson.Result) {
	h.Status, h.statusText = int(response.Get("status").Int()), response.Get("statusText").Str
	h.MIME, h.protocol = response.Get("mimeType").Str, response.Get("protocol").Str
	h.ResponseHeader, h.Size = intercept.HeaderFrom(response.Get("headers")), response.Get("encodedDataLength").Int()
	h.wait = h.since(event)
	h.total = h.wait
}

func (h *hop) end(event gjson.Result) { h.Pending, h.total = false, max(h.since(event), h.wait) }

func (h *hop) since(event gjson.Result) time.Duration {
	return max(0, time.Duration((event.Get("timestamp").Num-h.clock)*float64(time.Second)))
}
