package inflight

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/waits"
)

const (
	site  = "https://shop.test"
	bound = 5 * time.Second
)

type testStore map[string]string

func (m testStore) Read(name string) string { return m[name] }

func (m testStore) Write(name, text string) error {
	m[name] = text
	return nil
}

// traffic plays a browser's events to a Tracker, on a clock of its own.
type traffic struct {
	*Tracker
	clock    time.Time
	document string
	lastID   int
}

func newTraffic(store Store) *traffic {
	b := &traffic{Tracker: New(func() string { return "top" }), clock: time.Unix(1_900_000_000, 0), document: "first"}
	b.now = func() time.Time { return b.clock }
	b.BeginWatch(store)
	return b
}

func (b *traffic) emit(method, id string, more cdp.Params) {
	seconds := float64(b.clock.UnixMilli()) / 1000
	params := cdp.Params{"requestId": id, "timestamp": seconds, "wallTime": seconds, "frameId": "top", "loaderId": b.document, "type": "Fetch"}
	maps.Copy(params, more)
	text, _ := json.Marshal(params)
	b.Observe(cdp.Event{Method: method, Params: gjson.ParseBytes(text)})
}

func (b *traffic) pause(milliseconds int) {
	b.clock = b.clock.Add(time.Duration(milliseconds) * time.Millisecond)
}

// send takes "METHOD PATH [BODY]".
func (b *traffic) send(line string) (id string) {
	words := append(strings.Fields(line), "")
	b.lastID++
	id = fmt.Sprint(b.lastID)
	b.emit("Network.requestWillBeSent", id, cdp.Params{"request": cdp.Params{"method": words[0], "url": site + words[1], "postData": words[2], "isSameSite": true}})
	return id
}

func (b *traffic) answer(id string, status int, mimeType string, headers cdp.Params) {
	b.emit("Network.responseReceived", id, cdp.Params{"response": cdp.Params{"status": status, "mimeType": mimeType, "headers": headers}})
}

func (b *traffic) exchange(line string, status int) {
	id := b.send(line)
	b.pause(5)
	b.answer(id, status, "text/plain", nil)
	b.emit("Network.loadingFinished", id, nil)
}

// repeat makes twelve requests, and leaves the last one open.
func (b *traffic) repeat(pause int, line func(n int) string) {
	for n := range 11 {
		b.exchange(line(n), 200)
		b.pause(pause)
	}
	b.send(line(11))
}

func (b *traffic) load(document string) {
	b.document = document
	b.emit("Page.frameNavigated", "", cdp.Params{"frame": cdp.Params{"id": "top", "loaderId": document}})
}

func (b *traffic) message(event, text string) {
	b.emit("Network.webSocketFrame"+event, "socket", cdp.Params{"response": cdp.Params{"payloadData": text}})
}

func (b *traffic) waits() time.Duration {
	return max(b.BusyUntil(b.clock.Add(bound), b.clock.Add(time.Minute)).Sub(b.clock), 0)
}

func numbered(format string) func(int) string {
	return func(n int) string { return strings.ReplaceAll(format, "#", fmt.Sprint(n)) }
}

func TestWhatIsWaitedForAndSaid(t *testing.T) {
	const socket = "an answer over a WebSocket"
	uncached := cdp.Params{"Cache-Control": "no-store"}
	sized := cdp.Params{"cache-control": "No-Store", "Content-Length": "2"}
	for _, test := range []struct {
		name  string
		play  func(*traffic)
		waits time.Duration
		said  string
	}{
		{"an answered request", func(b *traffic) { b.exchange("GET /list", 200) }, 0, ""},
		{"an open request", func(b *traffic) { b.send("GET /list?token=1") }, bound, "GET /list"},
		{"a list read again after a change", func(b *traffic) { b.exchange("GET /list", 200); b.pause(100); b.send("GET /list") }, bound, "GET /list"},
		{"a poll", func(b *traffic) { b.repeat(100, numbered("GET /news")) }, 0, ""},
		{"a poll that outpaces its answers", func(b *traffic) {
			for open, n := b.send("GET /news"), 0; n < 6; n++ {
				b.pause(5)
				next := b.send("GET /news")
				b.pause(35)
				b.emit("Network.loadingFinished", open, nil)
				open = next
			}
		}, 0, ""},
		{"a check after each key", func(b *traffic) {
			b.repeat(100, func(int) string { b.Inputs.Add(1); return "GET /check" })
		}, bound, "GET /check"},
		{"checks of keys that were sent at once", func(b *traffic) {
			b.Inputs.Add(24)
			b.repeat(100, numbered("GET /check"))
		}, bound, "GET /check"},
		{"a poll with the time", func(b *traffic) {
			b.repeat(100, func(int) string { return fmt.Sprint("GET /news?_=", b.clock.UnixMilli()) })
		}, 0, ""},
		{"a poll with a random number", func(b *traffic) { b.repeat(100, numbered("GET /news?0.8372619450#")) }, 0, ""},
		{"a poll that is late", func(b *traffic) { b.repeat(100, numbered("GET /news")); b.pause(400) }, 0, "GET /news"},
		{"a queue that is drained", func(b *traffic) { b.repeat(1, numbered("GET /next")) }, bound, "GET /next"},
		{"pages of a list", func(b *traffic) { b.repeat(100, numbered("GET /list?page=#")) }, bound, "GET /list"},
		{"items with long ids", func(b *traffic) { b.repeat(100, numbered("GET /item?id=700000000000#")) }, bound, "GET /item"},
		{"writes with new bodies", func(b *traffic) { b.repeat(100, numbered("PUT /save #")) }, bound, "PUT /save"},
		{"the same write again", func(b *traffic) { b.repeat(100, numbered("POST /add one")) }, bound, "POST /add"},
		{"a stream that flows", func(b *traffic) {
			id := b.send("POST /chat")
			b.answer(id, 200, "text/event-stream", nil)
			b.pause(900)
			b.emit("Network.dataReceived", id, nil)
		}, waits.StreamIdle, "POST /chat"},
		{"a stream that pauses", func(b *traffic) { b.answer(b.send("POST /chat"), 200, "text/event-stream", nil); b.pause(2000) }, 0, "POST /chat"},
		{"a subscription of a new page", func(b *traffic) { b.load("next"); b.answer(b.send("GET /events"), 200, "text/event-stream", nil) }, waits.Background, "GET /events"},
		{"an uncached stream that is slow to start", func(b *traffic) { b.answer(b.send("GET /chat"), 200, "text/plain", uncached) }, waits.StreamIdle, "GET /chat"},
		{"an uncached body that nobody reads", func(b *traffic) { b.answer(b.send("POST /save"), 200, "text/plain", sized) }, waits.UnreadBody, ""},
		{"an uncached body that stalls", func(b *traffic) {
			id := b.send("GET /big")
			b.answer(id, 200, "text/plain", sized)
			b.emit("Network.dataReceived", id, nil)
			b.pause(2000)
		}, 0, "GET /big"},
		{"a request of the page before", func(b *traffic) { b.send("GET /list"); b.load("next") }, 0, ""},
		{"a message", func(b *traffic) { b.message("Sent", "save") }, waits.Message, socket},
		{"messages that get no answer", func(b *traffic) { b.message("Sent", "1"); b.pause(600); b.message("Sent", "2") }, 0, socket},
		{"an answer that goes on", func(b *traffic) { b.message("Sent", "ask"); b.message("Received", "one") }, waits.NextMessage, socket},
		{"an answer that has ended", func(b *traffic) { b.message("Sent", "ask"); b.message("Received", "one"); b.pause(300) }, 0, ""},
		{"news that nobody asked for", func(b *traffic) { b.message("Received", "tick") }, 0, ""},
		{"a heartbeat", func(b *traffic) {
			for range 3 {
				b.pause(100)
				b.message("Sent", "ping")
				b.message("Received", "pong")
			}
		}, 0, ""},
	} {
		b := newTraffic(testStore{})
		test.play(b)
		if said := strings.ReplaceAll(strings.Join(b.unfinished(), ", "), site, ""); b.waits() != test.waits || said != test.said {
			t.Errorf("%s: waits %v and says %q, want %v and %q", test.name, b.waits(), said, test.waits, test.said)
		}
	}
}

func TestAPollIsNoActivity(t *testing.T) {
	b := newTraffic(testStore{})
	b.repeat(100, numbered("GET /news"))
	if firstTwo := 4; b.activity != firstTwo {
		t.Errorf("the activity is %d", b.activity)
	}
}

func TestNoWriteIsDropped(t *testing.T) {
	cancel := func(b *traffic, id string) { b.emit("Network.loadingFailed", id, cdp.Params{"errorText": Aborted}) }
	for name, test := range map[string]struct {
		play      func(*traffic)
		cancelled []string
	}{
		"the page left":        {func(b *traffic) { b.send("POST /save"); b.load("next") }, []string{"POST " + site + "/save"}},
		"the page gave up":     {func(b *traffic) { cancel(b, b.send("DELETE /item")) }, []string{"DELETE " + site + "/item"}},
		"it had its answer":    {func(b *traffic) { b.answer(b.send("POST /save"), 200, "", nil); b.load("next") }, nil},
		"it was made again":    {func(b *traffic) { cancel(b, b.send("POST /search a")); b.send("POST /search ab") }, nil},
		"it was only a read":   {func(b *traffic) { cancel(b, b.send("GET /list")) }, nil},
		"its successor was up": {func(b *traffic) { id := b.send("POST /search a"); b.pause(1); b.send("POST /search ab"); cancel(b, id) }, nil},
	} {
		b := newTraffic(testStore{})
		if test.play(b); !slices.Equal(b.cancelledWrites(), test.cancelled) {
			t.Errorf("%s: %q", name, b.cancelledWrites())
		}
	}

	b := newTraffic(testStore{})
	for n := range 2 * maxFailures {
		b.exchange(fmt.Sprint("GET /picture/", n), 404)
	}
	b.exchange("PUT /save", 507)
	if first := b.failures()[0]; first != (FailedRequest{Method: "PUT", URL: site + "/save", Status: 507}) {
		t.Errorf("after many failed reads, the first failure is %v", first)
	}
}

func TestALongPollIsWaitedForOnce(t *testing.T) {
	for _, test := range []struct {
		name, first, then       string
		firstOnLoad, thenOnLoad bool
		open                    int // milliseconds
		waits                   time.Duration
	}{
		{"on the next page", "GET /poll?since=1", "GET /poll?since=2", true, true, 5000, waits.Background},
		{"with an id in its path", "GET /bus/a81f3/poll", "GET /bus/77c0e/poll", true, true, 5000, waits.Background},
		{"by POST", "POST /comet connect:1", "POST /comet connect:2", true, true, 5000, waits.Background},
		{"made again during input", "GET /poll", "GET /poll", true, false, 5000, waits.Background},
		{"a slow read in its document", "GET /report", "GET /report", false, false, 5000, waits.Background},
		{"a slow read on another page", "GET /report", "GET /report", false, true, 5000, bound},
		{"other parameters", "GET /api?wait=1", "GET /api?list=1", true, true, 5000, bound},
		{"another query", "POST /graphql watch", "POST /graphql orders", true, true, 5000, bound},
		{"a write after input", "POST /graphql", "POST /graphql", true, false, 5000, bound},
		{"a slow write", "POST /pay", "POST /pay", false, false, 5000, bound},
		{"one that had little time", "GET /poll", "GET /poll", true, true, 200, bound},
	} {
		store := testStore{}
		first, then := newTraffic(store), newTraffic(store)
		if test.firstOnLoad {
			first.load("first")
		}
		first.send(test.first)
		first.pause(test.open)
		first.EndWatch()
		if test.thenOnLoad {
			then.load("next")
		}
		if then.send(test.then); then.waits() != test.waits || len(then.unfinished()) != 1 {
			t.Errorf("%s: waits %v and says %q", test.name, then.waits(), then.unfinished())
		}
		if strings.ContainsAny(store[SlowKey], "/?") {
			t.Errorf("%s: an address is stored: %q", test.name, store[SlowKey])
		}
	}
}

func TestARequestThatIsQuickAgainIsForgotten(t *testing.T) {
	store := testStore{}
	for _, answered := range []bool{false, true} {
		b := newTraffic(store)
		b.load("page")
		if id := b.send("GET /stats"); answered {
			b.emit("Network.loadingFinished", id, nil)
		}
		b.pause(5000)
		if b.EndWatch(); (store[SlowKey] == "") != answered {
			t.Errorf("answered: %v, and the entry is %q", answered, store[SlowKey])
		}
	}
}
