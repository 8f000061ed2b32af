package tab

import (
	"time"

	"github.com/tidwall/gjson"
)

const (
	// A message need not have an answer at all, so this is much less than a request gets.
	messageAnsweredWithin = 500 * time.Millisecond
	// An answer may come in parts.
	nextPartWithin = 250 * time.Millisecond
)

// sendMessage treats a message over a WebSocket as a request, whose answer is whatever comes next on that socket.
func (l *loads) sendMessage(id string, params gjson.Result) {
	// A new page greets its server unasked. A socket that only ever sends must not keep the wait going.
	if pending := l.requests[id]; l.documents > 0 || (pending != nil && !pending.answered) {
		return
	}
	now := l.now()
	sent := &request{
		question: id + withoutCacheBusters(params.Get("response.payloadData").Str, float64(now.Unix())),
		shape:    id, started: now, idleAt: now.Add(messageAnsweredWithin),
	}
	l.track(id, sent, params)
}

func (l *loads) receiveMessage(id string, params gjson.Result) {
	switch pending := l.requests[id]; {
	case pending == nil:
	case pending.polls, pending.answered && l.now().After(pending.idleAt):
		l.finish(id, params)
	default:
		if !pending.answered {
			l.activity++
		}
		pending.answered, pending.idleAt = true, l.now().Add(nextPartWithin)
	}
}
