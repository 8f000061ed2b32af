package traffic

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
)

// askForBody asks at once, as the browser keeps bodies only for a while. The caller holds mu.
func (r *Recorder) askForBody(h *hop) {
	switch {
	case !h.kept || h.body != nil || !r.options.Bodies(&h.Exchange):
	case h.decoded > maxBodyBytes:
		h.BodyMissing = fmt.Sprintf("it is over %d MB", maxBodyBytes>>20)
	case r.bodyBytes+h.decoded > maxTotalBytes:
		h.BodyMissing = fmt.Sprintf("the bodies together are over %d MB", maxTotalBytes>>20)
	default:
		r.bodyBytes += h.decoded
		h.body = h.session.Send("Network.getResponseBody", cdp.Params{"requestId": h.id})
	}
}

// Drain waits until no recorded request is under way, or for the given time.
func (r *Recorder) Drain(ctx context.Context, within time.Duration) {
	limit := time.After(within)
	for {
		r.mu.Lock()
		busy := slices.ContainsFunc(r.hops, func(h *hop) bool { return h.Pending && h.MIME != "text/event-stream" })
		r.mu.Unlock()
		if !busy {
			return
		}
		select {
		case <-r.changed:
		case <-limit:
			return
		case <-ctx.Done():
			return
		}
	}
}

// Finish ends the recording. It returns what was kept, in order, and how many came after MaxExchanges.
func (r *Recorder) Finish(ctx context.Context) (exchanges []*Exchange, dropped int) {
	r.stop()
	hops, dropped := r.conclude()
	exchanges = make([]*Exchange, len(hops))
	for i := range hops {
		hops[i].collect(ctx)
		exchanges[i] = &hops[i].Exchange
	}
	r.tab.Send("Network.configureDurableMessages", nil)
	return exchanges, dropped
}

// conclude copies the hops, so that the bodies can be waited for without holding up the connection's reader.
func (r *Recorder) conclude() (hops []hop, dropped int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, requests := range r.chains {
		requests.useWireHeaders()
	}
	for _, h := range r.hops {
		if h.Pending && h.Status != 0 {
			r.askForBody(h) // The browser never finishes a response that the page does not read.
		}
		h.Duration = h.total.Milliseconds()
		hops = append(hops, *h)
	}
	return hops, r.dropped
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

func (h *hop) collect(ctx context.Context) {
	if h.postData != nil {
		posted, _ := h.postData.Wait(ctx)
		if h.RequestBody = posted.Get("postData").Str; posted.Get("base64Encoded").Bool() {
			h.RequestBody = "(binary)"
		}
	}
	if h.body == nil {
		return
	}
	body, err := h.body.Wait(ctx)
	if h.ResponseBody, h.Binary = body.Get("body").Str, body.Get("base64Encoded").Bool(); err != nil {
		h.BodyMissing = "the browser did not keep it"
	}
}
