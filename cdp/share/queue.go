package share

import "sync"

// queue hands items to one goroutine, in order. Adding to it never waits, so no slow reader holds up another.
type queue[T any] struct {
	mu     sync.Mutex
	filled sync.Cond
	items  []T
	closed bool
	empty  chan struct{} // closed once drain has handled the last item
}

func newQueue[T any]() *queue[T] {
	q := &queue[T]{empty: make(chan struct{})}
	q.filled.L = &q.mu
	return q
}

// push reports whether the queue was still open.
func (q *queue[T]) push(item T) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.closed {
		q.items = append(q.items, item)
		q.filled.Signal()
	}
	return !q.closed
}

// close lets drain return once it has handled what is there.
func (q *queue[T]) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.filled.Signal()
}

func (q *queue[T]) drain(handle func(T)) {
	defer close(q.empty)
	for {
		q.mu.Lock()
		for len(q.items) == 0 && !q.closed {
			q.filled.Wait()
		}
		items := q.items
		q.items = nil
		q.mu.Unlock()
		if len(items) == 0 {
			return
		}
		for _, item := range items {
			handle(item)
		}
	}
}
