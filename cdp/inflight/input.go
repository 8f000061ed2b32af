package inflight

import (
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/waits"
)

const (
	// What a page has sent this often with no input is its heartbeat, and no input's doing.
	heartbeatAfter = 2
	// maxUnprompted bounds what is kept of a page that sends ever new requests by itself.
	maxUnprompted = 1000
)

// input is what one action's input has sent. It may span several watches.
type input struct {
	sites     []string
	navigated bool // what a new page's scripts send is their own doing
	writes    []*Write
	// polls are the questions of the polls that it started. They get until pollsUntil to turn out to be work.
	polls      map[string]bool
	pollsUntil time.Time
	polled     bool // one was sent during the current watch
}

// Input runs an action, and returns the writes that it sent to the page's site or to one of these origins, without
// the failures that the page made up for. Inputs take turns. The other methods named Input are for run to call.
func (t *Tracker) Input(sites []string, run func()) []Write {
	t.turn.Lock()
	defer t.turn.Unlock()
	t.beginInput(sites)
	run()
	return t.endInput()
}

func (t *Tracker) beginInput(sites []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.input, t.watch = &input{sites: sites, polls: map[string]bool{}}, newWatch(NoStore{})
	t.inputsBefore = t.Inputs.Load()
}

// InputBusyUntil returns how long there is reason to wait for the input's writes, and for reads that one may follow.
func (t *Tracker) InputBusyUntil(deadline time.Time) time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	if slices.ContainsFunc(t.input.writes, (*Write).awaited) {
		return deadline
	}
	var until time.Time
	for _, open := range t.requests {
		if end := earliest(deadline, t.input.pollsUntil, open.idleAt); open.maybeWork && end.After(until) {
			until = end
		}
	}
	return until
}

// InputUnsettled reports whether the input may have more to come than its last watch waited for. The page's answer to
// a poll can come after that watch has looked, so one that was sent at all is reason for another.
func (t *Tracker) InputUnsettled(deadline time.Time) bool {
	busyUntil := t.InputBusyUntil(deadline)
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.now().Before(busyUntil) || (t.input.polled && t.now().Before(earliest(deadline, t.input.pollsUntil)))
}

func (t *Tracker) endInput() (writes []Write) {
	t.mu.Lock()
	defer t.mu.Unlock()
	sent := t.input.writes
	for i, write := range sent {
		replaced := !write.Succeeded() && slices.ContainsFunc(sent[i+1:], func(later *Write) bool { return write.replacedBy(*later) })
		if !replaced && (write.Status != 0 || !write.maybeBeacon) {
			writes = append(writes, *write)
		}
	}
	// What has gone on for all its time is a poll indeed, and need not hold up the next input.
	if !t.now().Before(t.input.pollsUntil) {
		for question := range t.input.polls {
			t.unprompted[question] = heartbeatAfter
		}
	}
	t.input = nil
	return writes
}

// observeIdle only learns what the page sends by itself.
func (t *Tracker) observeIdle(event cdp.Event) {
	switch event.Method {
	case "Network.requestWillBeSent":
		if started := requestOf(event.Params); started != nil {
			t.attribute(started, event.Params)
		}
	case "Page.frameNavigated":
		t.leave(event.Params.Get("frame.id").Str)
	}
}

// attribute puts a new request down to the input or to the page.
func (t *Tracker) attribute(started *request, params gjson.Result) {
	in := t.input
	var sites []string
	if in != nil {
		sites = in.sites
	}
	write, key := writeOf(params, sites), started.question
	if write != nil {
		key = write.content
	}
	switch {
	case in == nil || (in.navigated && started.frameID != t.mainFrame()):
		if key != "" && (t.unprompted[key] > 0 || len(t.unprompted) < maxUnprompted) {
			t.unprompted[key]++
		}
	case t.unprompted[key] >= heartbeatAfter:
	case write != nil:
		started.write, in.writes = write, append(in.writes, write)
	case started.polls:
		if in.pollsUntil.IsZero() {
			in.pollsUntil = t.now().Add(waits.Request)
		}
		started.maybeWork, in.polled, in.polls[key] = true, true, true
	}
}

// leave gives up on the writes of a document that has gone. The browser says no more of them.
func (t *Tracker) leave(frameID string) {
	whole := frameID == t.mainFrame()
	if whole {
		clear(t.unprompted)
	}
	if t.input == nil {
		return
	}
	t.input.navigated = t.input.navigated || whole
	for _, write := range t.input.writes {
		if write.Status == 0 && (write.pending() || write.cancelled) && (whole || write.frameID == frameID) {
			write.Error, write.Left = "the page left before the answer came", true
		}
	}
}

// earliest passes over limits that are zero, which stands for never.
func earliest(first time.Time, limits ...time.Time) time.Time {
	for _, limit := range limits {
		if !limit.IsZero() && limit.Before(first) {
			first = limit
		}
	}
	return first
}
