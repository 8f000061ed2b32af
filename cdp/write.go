package cdp

import (
	"context"
	"time"

	"github.com/coder/websocket"
)

// A message up to this size fits the socket's buffer, and so is written at once.
const inlineWriteBytes = 64 << 10

// write sends messages in order. A large one, and all that queue behind it, go from goroutines: a peer that has
// stopped reading must not keep the caller beyond its deadline.
func (c *conn) write(message []byte) {
	written := make(chan struct{})
	c.mu.Lock()
	earlier := c.lastWrite
	c.lastWrite = written
	c.mu.Unlock()
	send := func() {
		defer close(written)
		if earlier != nil {
			<-earlier
		}
		if err := c.socket.Write(context.Background(), websocket.MessageText, message); err != nil {
			// The reader is about to find the end too, and with it any reason that the other side gave.
			time.AfterFunc(time.Second, func() { c.readFailed(err) })
		}
	}
	if len(message) <= inlineWriteBytes && (earlier == nil || isClosed(earlier)) {
		send()
	} else {
		go send()
	}
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
