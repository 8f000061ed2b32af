package traffic

import (
	"context"
	"slices"
	"time"
)

// Drain waits until no recorded request is under way, or for the given time.
func (r *Recorder) Drain(ctx context.Context, within time.Duration) {
	limit := time.After(within)
	for {
		r.mu.Lock()
		busy := slices.ContainsFunc(r.hops, func(h *hop) bool { return h.Pending && h.MIME != eventStreamType })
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
		h.kept, h.Messages, h.stream = false, nil, nil // An event may still be on its way to the listener.
	}
	return hops, r.dropped
}
