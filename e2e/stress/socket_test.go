//go:build stress && linux

package stress

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

// A spoiler gives what is sent in place of the browser's message, or nil for nothing.
type spoiler func(message []byte) []byte

// relay stands before a browser, and spoils all that it says after its first few messages.
type relay struct {
	browser *harness.Browser
	spoil   spoiler
	sound   int64
	passed  atomic.Int64
}

func (r *relay) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if !strings.HasPrefix(request.URL.Path, "/devtools/") {
		address, _ := url.Parse(r.browser.URL())
		httputil.NewSingleHostReverseProxy(address).ServeHTTP(w, request)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	browser, _, err := websocket.Dial(ctx, r.browser.URL()+request.URL.Path, nil) //nolint:bodyclose // The connection owns the body.
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	client, err := websocket.Accept(w, request, nil)
	if err != nil {
		_ = browser.CloseNow()
		return
	}
	go pump(ctx, browser, client, func(message []byte) []byte {
		if r.passed.Add(1) <= r.sound {
			return message
		}
		return r.spoil(message)
	})
	pump(ctx, client, browser, slices.Clone)
}

func pump(ctx context.Context, from, to *websocket.Conn, change spoiler) {
	defer func() { _ = to.CloseNow() }()
	from.SetReadLimit(-1)
	for {
		_, message, err := from.Read(ctx)
		if err != nil {
			return
		}
		if message = change(message); message != nil {
			_ = to.Write(ctx, websocket.MessageText, message) // Reading that side notices its end.
		}
	}
}

func TestSocketFaults(t *testing.T) {
	browser, site := ownBrowser(t, false), fixtures(t)
	tw := newTool(t, browser)
	tw.recovers(site)
	through := func(r *relay, args []string) outcome {
		server := httptest.NewServer(r)
		defer server.Close()
		return tw.timed(append([]string{"--cdp", server.URL}, args...)...).wait()
	}
	faults := []struct {
		name   string
		spoil  spoiler
		places int64 // at which it is tried, spread over the command's messages
		codes  []string
	}{
		{"stalls", func([]byte) []byte { return nil }, 3, []string{"no_answer"}},
		{"not JSON", func([]byte) []byte { return []byte("<html>Bad gateway") }, 8, []string{"bad_endpoint"}},
		{"cut short", func(message []byte) []byte { return message[:len(message)*2/3] }, 8, []string{"bad_endpoint"}},
		{"results of the wrong type", func(message []byte) []byte {
			return fmt.Appendf(nil, `{"id":%d,"result":[7]}`, gjson.GetBytes(message, "id").Int())
		}, 8, []string{"bad_endpoint"}},
	}
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) {
			tw, codes := tw.in(t), map[string]int{}
			for _, args := range [][]string{{"click", "#go"}, {"snapshot"}, {"eval", "document.title"}} {
				whole := &relay{browser: browser, spoil: slices.Clone[[]byte]}
				through(whole, args).expect(t, "ok")
				messages := whole.passed.Load()
				for sound := int64(0); sound < messages; sound += max(messages/fault.places, 1) {
					site.TakeNotes()
					ended := through(&relay{browser: browser, spoil: fault.spoil, sound: sound}, args)
					// The last answers are to calls that tidy up, and that nothing waits for.
					ended.expectInTime(t, append(fault.codes, "ok")...)
					clicks := len(site.Notes())
					right := map[string]bool{"click": clicks == 1, "snapshot": ended.Get("data.elements.#").Int() == 2, "eval": ended.Get("data.value").Str == "Victim"}
					if clicks > 1 || (ended.exit == 0 && !right[args[0]]) {
						t.Errorf("spoiled after %d of %d messages, %d clicks landed: %v", sound, messages, clicks, ended)
					}
					codes[ended.code()]++
					tw.recovers(site)
				}
			}
			t.Log(codes)
		})
	}
}
