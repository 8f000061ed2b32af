package inflight

import (
	"github.com/tidwall/gjson"

	"tabwire/internal/waits"
)

// sendMessage treats a message over a WebSocket as a request, whose answer is whatever comes next on that socket.
func (t *Tracker) sendMessage(id string, params gjson.Result) {
	// A new page greets its server unasked. A socket that only ever sends must not keep the wait going.
	if pending := t.requests[id]; t.documents > 0 || (pending != nil && !pending.answered) {
		return
	}
	now := t.now()
	sent := &request{
		question: id + withoutCacheBusters(params.Get("response.payloadData").Str, float64(now.Unix())),
		shape:    id, started: now, idleAt: now.Add(waits.Message),
	}
	t.track(id, sent, params)
}

func (t *Tracker) receiveMessage(id string, params gjson.Result) {
	switch pending := t.requests[id]; {
	case pending == nil:
	case pending.polls, pending.answered && t.now().After(pending.idleAt):
		t.finish(id, params)
	default:
		if !pending.answered {
			t.activity++
		}
		pending.answered, pending.idleAt = true, t.now().Add(waits.NextMessage)
	}
}
