package harness

import "time"

// DelayLine passes on what read gives, each piece after its own delay, so that none holds up the next. It returns
// when read has failed and all is written.
func DelayLine(read func() ([]byte, error), delay func() time.Duration, write func([]byte)) {
	type piece struct {
		due   time.Time
		bytes []byte
	}
	queue := make(chan piece, 4096)
	go func() {
		defer close(queue)
		for bytes, err := read(); err == nil; bytes, err = read() {
			queue <- piece{time.Now().Add(delay()), bytes}
		}
	}()
	for each := range queue {
		time.Sleep(time.Until(each.due))
		write(each.bytes)
	}
}
