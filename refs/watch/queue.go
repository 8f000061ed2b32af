package watch

import (
	"slices"
	"sync"

	"tabwire/cdp"
)

type event struct {
	cdp.Event
	in      *watchedTab
	session *cdp.Session
}

func (e event) isGesture() bool {
	return e.Method == "Runtime.bindingCalled" && e.Params.Get("name").Str == binding
}

// queue takes events from the connections' readers, which must never wait.
type queue struct {
	filled chan struct{}

	mu     sync.Mutex
	events []event
}

func (q *queue) put(received event) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.events = append(q.events, received)
	select {
	case q.filled <- struct{}{}:
	default:
	}
}

func (q *queue) take() (events []event) {
	q.mu.Lock()
	defer q.mu.Unlock()
	events, q.events = q.events, nil
	return events
}

func (q *queue) has(test func(event) bool) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return slices.ContainsFunc(q.events, test)
}
