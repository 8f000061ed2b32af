package writes

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

const (
	// A write that a page has sent this often between actions is its heartbeat, and no action's doing.
	heartbeatAfter = 2
	// maxUnprompted bounds what is kept of a page that sends ever new writes by itself.
	maxUnprompted = 1000
)

// Tracker tells the writes of each action in a tab from those that its page sends by itself. It relies on the
// action's watch to switch the network's events on.
type Tracker struct {
	tab     *tab.Tab
	changed chan struct{}
	// Close stops it listening.
	Close func()

	mu         sync.Mutex // guards the fields below
	acting     bool
	navigated  bool // what a new page's scripts send is their own doing
	sites      []string
	writes     []*Write
	byID       map[string]*Write
	unprompted map[string]int
}

// Track starts listening to a tab.
func Track(open *tab.Tab) *Tracker {
	t := &Tracker{tab: open, changed: make(chan struct{}, 1), unprompted: map[string]int{}}
	t.Close = open.Listen(t.observe)
	return t
}

// Begin says that an action starts. Writes to these origins count as well as those to the page's site.
func (t *Tracker) Begin(sites []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.acting, t.navigated, t.sites, t.writes, t.byID = true, false, sites, nil, map[string]*Write{}
}

// Pending reports whether a write of the action has yet to be answered.
func (t *Tracker) Pending() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.ContainsFunc(t.writes, func(write *Write) bool { return write.pending() && !write.maybeBeacon })
}

// Await waits until none is Pending, or the deadline.
func (t *Tracker) Await(ctx context.Context, deadline time.Time) error {
	// A connection that breaks sends no event, so look at it now and then.
	const checkConnection = 100 * time.Millisecond
	for t.Pending() && t.tab.Err() == nil && time.Now().Before(deadline) {
		select {
		case <-t.changed:
		case <-time.After(min(time.Until(deadline), checkConnection)):
		case <-ctx.Done():
			return cdp.Silent(ctx)
		}
	}
	return nil
}

// End returns the action's writes, without the failures that the page made up for.
func (t *Tracker) End() (writes []Write) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i, write := range t.writes {
		replaced := !write.Succeeded() && slices.ContainsFunc(t.writes[i+1:], func(later *Write) bool { return write.replacedBy(*later) })
		if !replaced && (write.Status != 0 || !write.maybeBeacon) {
			writes = append(writes, *write)
		}
	}
	t.acting, t.writes, t.byID = false, nil, nil
	return writes
}

func (t *Tracker) observe(event cdp.Event) {
	if !t.tab.Owns(event) {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	params := event.Params
	switch event.Method {
	case "Network.requestWillBeSent":
		t.start(params)
	case "Network.responseReceived":
		if write := t.byID[params.Get("requestId").Str]; write != nil && write.pending() {
			write.Status = int(params.Get("response.status").Int())
		}
	case "Network.loadingFailed":
		if write := t.byID[params.Get("requestId").Str]; write != nil && write.pending() {
			write.Error, write.cancelled = params.Get("errorText").Str, params.Get("canceled").Bool()
		}
	case "Page.frameNavigated":
		t.leave(params.Get("frame.id").Str)
	case "Page.frameDetached":
		if params.Get("reason").Str != "swap" {
			t.leave(params.Get("frameId").Str)
		}
	default:
		return
	}
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

func (t *Tracker) start(params gjson.Result) {
	if redirected := t.byID[params.Get("requestId").Str]; redirected != nil {
		if redirected.pending() && !isWriteMethod(params.Get("request.method").Str) {
			redirected.Status = int(params.Get("redirectResponse.status").Int())
		}
		return
	}
	switch write := writeOf(params, t.sites); {
	case write == nil:
	case !t.acting || (t.navigated && (!write.isForm || write.frameID != t.tab.MainFrame())):
		if write.content != "" && len(t.unprompted) < maxUnprompted {
			t.unprompted[write.content]++
		}
	case t.unprompted[write.content] < heartbeatAfter:
		t.writes, t.byID[write.id] = append(t.writes, write), write
	}
}

// leave gives up on the writes of a document that has gone. The browser says no more of them.
func (t *Tracker) leave(frameID string) {
	whole := frameID == t.tab.MainFrame()
	for _, write := range t.writes {
		if write.Status == 0 && (write.pending() || write.cancelled) && (whole || write.frameID == frameID) {
			write.Error, write.Left = "the page left before the answer came", true
		}
	}
	if whole {
		t.navigated = true
		clear(t.unprompted)
	}
}
