package inflight

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tabwire/cdp"
	"tabwire/internal/waits"
)

func describe(writes []Write) string {
	var words []string
	for _, write := range writes {
		words = append(words, strings.TrimSpace(fmt.Sprint(write.Method, " ", strings.TrimPrefix(write.URL, site), " ", write.Status, " ", write.Error)))
	}
	return strings.Join(words, ", ")
}

// sendElsewhere makes a request to another site.
func (b *traffic) sendElsewhere(method string, headers cdp.Params) (id string) {
	b.lastID++
	id = fmt.Sprint(b.lastID)
	b.emit("Network.requestWillBeSent", id, cdp.Params{"documentURL": site, "request": cdp.Params{"method": method, "url": "https://other.test/a", "headers": headers}})
	return id
}

func (b *traffic) redirect(id string, status int, method string) {
	b.emit("Network.requestWillBeSent", id, cdp.Params{"request": cdp.Params{"method": method, "url": site + "/then"}, "redirectResponse": cdp.Params{"status": status}})
}

// act plays an input under one watch, and says whether that left it unsettled.
func (b *traffic) act(sites []string, play func(*traffic)) (writes []Write, unsettled bool) {
	writes = b.Input(sites, func() {
		b.BeginWatch(testStore{})
		play(b)
		b.EndWatch()
		unsettled = b.InputUnsettled(b.clock.Add(time.Minute))
	})
	return writes, unsettled
}

func TestWhichWritesAreTheInputs(t *testing.T) {
	const left = "the page left before the answer came"
	asJSON := cdp.Params{"Content-Type": "application/json"}
	fail := func(b *traffic, id, reason string) {
		b.emit("Network.loadingFailed", id, cdp.Params{"errorText": reason, "canceled": reason == Aborted})
	}
	for _, test := range []struct {
		name      string
		play      func(*traffic)
		want      string
		unsettled bool
	}{
		{"a read", func(b *traffic) { b.exchange("GET /list", 500) }, "", false},
		{"a write", func(b *traffic) { b.exchange("POST /save", 201) }, "POST /save 201", false},
		{"one without its answer", func(b *traffic) { b.send("PUT /save") }, "PUT /save 0", true},
		{"a broken connection", func(b *traffic) { fail(b, b.send("POST /save"), "net::ERR_FAILED") }, "POST /save 0 net::ERR_FAILED", false},
		{"a redirect to a page", func(b *traffic) { b.redirect(b.send("POST /save"), 303, "GET") }, "POST /save 303", false},
		{"a redirect that sends it on", func(b *traffic) { b.redirect(b.send("POST /save"), 307, "POST") }, "POST /save 0", true},
		{"the page left", func(b *traffic) { b.send("POST /save"); b.load("next") }, "POST /save 0 " + left, false},
		{"its frame went", func(b *traffic) { b.send("POST /save"); b.emit("Page.frameDetached", "", nil) }, "POST /save 0 " + left, false},
		{"the next page's", func(b *traffic) { b.load("next"); b.exchange("POST /hello", 401) }, "", false},
		{"tried again", func(b *traffic) { b.exchange("POST /save a", 503); b.exchange("POST /save a", 200) }, "POST /save 200", false},
		{"followed by another", func(b *traffic) { b.exchange("POST /save a", 503); b.exchange("POST /save b", 200) }, "POST /save 503, POST /save 200", false},
		{"replaced by a newer", func(b *traffic) { fail(b, b.send("POST /find?q=a"), Aborted); b.exchange("POST /find?q=ab", 200) }, "POST /find?q=ab 200", false},
		{"another site's statistics", func(b *traffic) { b.answer(b.sendElsewhere("POST", nil), 500, "", nil) }, "", false},
		{"JSON that another site ignores", func(b *traffic) { b.sendElsewhere("POST", asJSON) }, "", false},
		{"JSON that it answers", func(b *traffic) { b.answer(b.sendElsewhere("POST", asJSON), 500, "", nil) }, "POST https://other.test/a 500", false},
		{"an API under another name", func(b *traffic) { b.sendElsewhere("DELETE", nil) }, "DELETE https://other.test/a 0", true},
	} {
		if writes, unsettled := newTraffic(testStore{}).act(nil, test.play); describe(writes) != test.want || unsettled != test.unsettled {
			t.Errorf("%s: %q, unsettled: %v", test.name, describe(writes), unsettled)
		}
	}
	if writes, _ := newTraffic(testStore{}).act([]string{"https://other.test"}, func(b *traffic) { b.sendElsewhere("POST", nil) }); len(writes) != 1 {
		t.Errorf("a write to an origin that was named gives %q", describe(writes))
	}
}

func TestAHeartbeatIsLearnedForItsDocument(t *testing.T) {
	b := newTraffic(testStore{})
	b.EndWatch()
	beat := func(b *traffic) { b.exchange("POST /beat", 500) }
	for _, step := range []struct {
		name   string
		before func(*traffic)
		want   int
	}{
		{"sent once by the page", beat, 1},
		{"and by an input", func(*traffic) {}, 1},
		{"sent twice by the page", beat, 0},
		{"on the next page", func(b *traffic) { b.load("next") }, 1},
	} {
		step.before(b)
		if writes, _ := b.act(nil, beat); len(writes) != step.want {
			t.Errorf("%s: %q", step.name, describe(writes))
		}
	}
}

func TestAWriteIsFollowedAcrossWatches(t *testing.T) {
	b := newTraffic(testStore{})
	writes, unsettled := b.act(nil, func(b *traffic) {
		id := b.send("POST /save")
		b.send("GET /list")
		b.EndWatch()
		b.BeginWatch(testStore{})
		if open := b.Summary().StillLoading; !slices.Equal(open, []string{"POST " + site + "/save"}) {
			t.Errorf("the second watch has %q", open)
		}
		b.answer(id, 409, "", nil)
	})
	if describe(writes) != "POST /save 409" || unsettled {
		t.Errorf("%q, unsettled: %v", describe(writes), unsettled)
	}
}

func TestAnInputOutlastsOnlyThePollsThatItStarted(t *testing.T) {
	poll := func(b *traffic) { b.repeat(100, numbered("GET /next")) }
	ended := func(b *traffic) { poll(b); b.emit("Network.loadingFinished", fmt.Sprint(b.lastID), nil) }
	watchAgain := func(b *traffic) { b.EndWatch(); b.BeginWatch(testStore{}) }
	endless := func(b *traffic) { poll(b); b.clock = b.clock.Add(waits.Request) }
	nothing := func(*traffic) {}
	for _, test := range []struct {
		name         string
		before, play func(*traffic)
		unsettled    bool
	}{
		{"one is open", nothing, poll, true},
		{"it stays open", nothing, func(b *traffic) { poll(b); watchAgain(b) }, true},
		{"the last has just ended", nothing, ended, true},
		{"and nothing followed", nothing, func(b *traffic) { ended(b); watchAgain(b) }, false},
		{"it has had its time", nothing, endless, false},
		{"it had that in an earlier input", func(b *traffic) { b.act(nil, endless) }, poll, false},
		{"the page's own", poll, poll, false},
	} {
		b := newTraffic(testStore{})
		test.before(b)
		if _, unsettled := b.act(nil, test.play); unsettled != test.unsettled {
			t.Errorf("%s: unsettled is %v", test.name, unsettled)
		}
	}
}
