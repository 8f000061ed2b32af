package cdp

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"tabwire/internal/fault"
)

func TestACutConnectionGivesItsReasonAndIsNotMadeAgain(t *testing.T) {
	var sockets atomic.Int32
	browser := browserAt(t, "ws://%s/chromium?token=hush", playing(t, func(p peer) {
		sockets.Add(1)
		p.receive()
		_ = p.Close(4008, "session of hush\nis over")
	}))
	for range 2 {
		_, err := browser.Tabs(t.Context())
		if wantCode(t, err, "disconnected"); !strings.Contains(err.Error(), `code 4008, "session of *** is over"`) {
			t.Errorf("got %v", err)
		}
	}
	if sockets.Load() != 1 {
		t.Errorf("%d connections", sockets.Load())
	}
}

func TestAConnectionThatMadeNoSenseIsNotMadeAgain(t *testing.T) {
	var sockets atomic.Int32
	browser := browserAt(t, "ws://%s/id", playing(t, func(p peer) {
		sockets.Add(1)
		p.receive()
		p.say("session over")
	}))
	for range 2 {
		_, err := browser.Tabs(t.Context())
		wantCode(t, err, "bad_endpoint")
	}
	if sockets.Load() != 1 {
		t.Errorf("%d connections", sockets.Load())
	}
}

func TestOnlyATabsOwnEndLeavesTheBrowserInReach(t *testing.T) {
	for lastWords, reachable := range map[string]bool{`{"method":"Inspector.detached","params":{}}`: true, `{"method":"A.other"}`: false} {
		mux := http.NewServeMux()
		mux.Handle("/json/version", saying(`{"webSocketDebuggerUrl":"ws://x/devtools/browser/id"}`))
		mux.Handle("/devtools/browser/id", playing(t, answering(`{}`)))
		mux.Handle("/devtools/page/T", playing(t, func(p peer) {
			p.receive()
			p.say("%s", lastWords)
			_ = p.Close(websocket.StatusNormalClosure, "")
		}))
		browser := browserAt(t, "%s", mux)
		tab, err := browser.Attach(t.Context(), "T")
		if err != nil {
			t.Fatal(err)
		}
		// A call of another session is answered by nothing but the socket's end.
		wantCode(t, tab.Child("frame").Do(t.Context(), "A.call", nil), "disconnected")
		if _, err := browser.Call(t.Context(), "A.call", nil); (err == nil) != reachable {
			t.Errorf("after %s: %v", lastWords, err)
		}
	}
}

func TestAnIdleConnectionIsKeptInUse(t *testing.T) {
	heard := make(chan string)
	browser := browserAt(t, "ws://%s/id", playing(t, func(p peer) {
		for range 3 {
			call := p.receive()
			p.say(`{"id":%d,"error":{"message":"not through this gateway"}}`, call.Get("id").Int())
			heard <- call.Get("method").Str
		}
	}))
	browser.keepAliveEvery = time.Millisecond
	if _, err := browser.Session(t.Context()); err != nil {
		t.Fatal(err)
	}
	for range 3 {
		if method := <-heard; method != pingMethod {
			t.Errorf("heard %q", method)
		}
	}
}

func TestARefusalKeepsTheGatewaysWords(t *testing.T) {
	for _, each := range []struct {
		status           int
		body, code, says string
	}{
		{400, `{"error":{"message":"unknown region for hush7"}}`, "endpoint_refused", `"unknown region for ***"`},
		{402, `{"statusCode":402,"error":"Payment Required","message":"out of minutes"}`, "endpoint_refused", `"out of minutes"`},
		{404, "session\r\nexpired \x1b[2J", "bad_endpoint", `"session expired \`},
		{500, "<html><title>Pool &amp; queue down</title><body>…", "no_browser", `"Pool & queue down"`},
		{500, strings.Repeat(" ", refusalBytes-3) + "hush7", "no_browser", "500 Internal Server Error"},
		{404, `{"value":{"error":"unknown command","message":"unknown command: json/version"}}`, "bad_endpoint", "WebDriver"},
	} {
		for _, address := range []string{"http://%s/?key=hush7", "ws://%s/?key=hush7", "ws://%s/session/hush7"} {
			browser := browserAt(t, address, refusing(each.status, each.body))
			_, err := browser.Tabs(t.Context())
			wantCode(t, err, each.code)
			said := err.Error() + fault.From(err).Hint
			if !strings.Contains(said, each.says) || strings.Contains(said, "hus") || strings.Contains(said, "the port") || browser.Asks() {
				t.Errorf("%d at %s: %s", each.status, address, said)
			}
		}
	}
}

func TestHeadlessIsNotJudgedByTheUserAgentAlone(t *testing.T) {
	for answer, want := range map[string]bool{
		`{"product":"Chrome/150.0","userAgent":"Chrome/150.0","commandLine":"chrome --headless=new about:blank"}`: true,
		`{"product":"HeadlessChrome/150.0","userAgent":"Chrome/150.0"}`:                                           true,
		`{"product":"Chrome/150.0","userAgent":"Chrome/150.0","commandLine":"chrome --user-data-dir=/headless"}`:  false,
	} {
		if got, err := browserAt(t, "ws://%s/id", playing(t, answering(answer))).Headless(t.Context()); got != want || err != nil {
			t.Errorf("%s: %v, %v", answer, got, err)
		}
	}
}
