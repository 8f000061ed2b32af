package e2e

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"tabwire/e2e/harness"
)

// link is a hosted browser's gateway that is far away, ends a session, or has another build behind it.
type link struct {
	browser *harness.Browser
	delay   atomic.Int64 // of each message from the browser
	// slowFrom and cutAt are text in a message to the browser.
	slowFrom, cutAt string
	// calls and answers, if set, change the messages to the browser and from it.
	calls, answers func([]byte) []byte
	connections    atomic.Int32
}

func (l *link) start(t *testing.T) (address string) {
	server := httptest.NewServer(l)
	t.Cleanup(server.Close)
	return strings.Replace(server.URL, "http", "ws", 1) + "/session?token=secret"
}

func (l *link) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	browser, _, err := websocket.Dial(ctx, l.browser.Socket, nil) //nolint:bodyclose // The connection owns the body.
	if err != nil {
		return
	}
	defer func() { _ = browser.CloseNow() }()
	client, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	l.connections.Add(1)
	browser.SetReadLimit(-1)
	client.SetReadLimit(-1)
	go l.passAnswers(ctx, browser, client)
	for {
		_, message, err := client.Read(ctx)
		switch {
		case err != nil:
			return
		case l.cutAt != "" && bytes.Contains(message, []byte(l.cutAt)):
			_ = client.Close(4008, "session time limit reached")
			return
		case l.slowFrom != "" && bytes.Contains(message, []byte(l.slowFrom)):
			l.delay.Store(int64(400 * time.Millisecond))
		}
		if l.calls != nil {
			message = l.calls(message)
		}
		_ = browser.Write(ctx, websocket.MessageText, message)
	}
}

func (l *link) passAnswers(ctx context.Context, browser, client *websocket.Conn) {
	read := func() ([]byte, error) {
		_, message, err := browser.Read(ctx)
		if err == nil && l.answers != nil {
			message = l.answers(message)
		}
		return message, err
	}
	delay := func() time.Duration { return time.Duration(l.delay.Load()) }
	harness.DelayLine(read, delay, func(message []byte) { _ = client.Write(ctx, websocket.MessageText, message) })
}

func TestABatchThatIsCutOffGoesOnInNoOtherBrowser(t *testing.T) {
	t.Parallel()
	site, cli := harness.NewSite(t, ""), harness.NewCLI(t, nil)
	gateway := &link{browser: harness.Headless(t), cutAt: "cut here"}
	outcome := cli.Try("--cdp", gateway.start(t), "batch", "--keep-going",
		"goto "+site.URL+"/_/ok", `eval "'cut here'"`, "goto "+site.URL+"/_/ok?again", "new "+site.URL+"/_/ok?again")
	if outcome.Exit != 4 || gateway.connections.Load() != 1 ||
		!strings.Contains(outcome.Stderr, "3 of 4 steps failed") || !strings.Contains(outcome.Stderr, `code 4008, "session time limit reached"`) {
		t.Errorf("%d connections: %+v", gateway.connections.Load(), outcome)
	}
}

func TestASlowLinkIsNotBlamedOnADialog(t *testing.T) {
	t.Parallel()
	site, cli := harness.NewSite(t, ""), harness.NewCLI(t, nil)
	site.HandleFunc("/page", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<!doctype html><button id=far>Go</button>")
	})
	gateway := &link{browser: harness.Headless(t), slowFrom: "#far"}
	outcome := cli.Try("--cdp", gateway.start(t), "batch", "goto "+site.URL+"/page", "click #far --timeout 100ms")
	if outcome.Exit != 4 || !strings.Contains(outcome.Stderr, "link") || strings.Contains(outcome.Stderr, "dialog") {
		t.Errorf("got %+v", outcome)
	}
}

func TestAStalledLinkDoesNotPassForAQuietPage(t *testing.T) {
	t.Parallel()
	site, cli := harness.NewSite(t, ""), harness.NewCLI(t, nil)
	marked := false
	gateway := &link{browser: harness.Headless(t), calls: func(message []byte) []byte {
		if marked = marked || bytes.Contains(message, []byte("stall soon")); marked && bytes.Contains(message, []byte("Browser.getVersion")) {
			<-t.Context().Done()
		}
		return message
	}}
	outcome := cli.Try("--cdp", gateway.start(t), "batch", "goto "+site.URL+"/_/ok", `eval "'stall soon'"`, "network --for 50ms --timeout 2s")
	if outcome.Exit != 4 || !strings.Contains(outcome.Stderr, "step 3") || !strings.Contains(outcome.Stderr, "link") {
		t.Errorf("got %+v", outcome)
	}
}

func TestAStalledLinkAtTheEndOfABatchIsNotBlamedOnADialog(t *testing.T) {
	t.Parallel()
	site, cli := harness.NewSite(t, ""), harness.NewCLI(t, nil)
	gateway := &link{browser: harness.Headless(t), calls: func(message []byte) []byte {
		if bytes.Contains(message, []byte(`"op":"core.view"`)) {
			<-t.Context().Done()
		}
		return message
	}}
	outcome := cli.Try("--cdp", gateway.start(t), "--timeout", "5s", "batch", "goto "+site.URL+"/_/ok")
	if !strings.Contains(outcome.Stdout, "cannot be shown") || !strings.Contains(outcome.Stdout, "link") {
		t.Errorf("got %+v", outcome)
	}
}
