package cdp

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
)

// peer is the browser's end of a socket.
type peer struct{ *websocket.Conn }

func (p peer) receive() gjson.Result {
	_, message, _ := p.Read(context.Background())
	return gjson.ParseBytes(message)
}

func (p peer) say(format string, args ...any) {
	_ = p.Write(context.Background(), websocket.MessageText, fmt.Appendf(nil, format, args...))
}

func (p peer) answer(call gjson.Result, result string) {
	p.say(`{"id":%d,"result":%s}`, call.Get("id").Int(), result)
}

// playing answers a socket with a script, and then keeps it open until the test ends.
func playing(t *testing.T, script func(peer)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		socket.SetReadLimit(-1)
		script(peer{socket})
		<-t.Context().Done()
		_ = socket.CloseNow()
	}
}

// answering gives every call the same result.
func answering(result string) func(peer) {
	return func(p peer) {
		for call := p.receive(); call.Exists(); call = p.receive() {
			p.answer(call, result)
		}
	}
}

// browserAt serves handler, and reaches it at an address in which %s stands for the host and port.
func browserAt(t *testing.T, address string, handler http.Handler) *Browser {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	endpoint, err := ParseEndpoint(fmt.Sprintf(address, server.Listener.Addr()))
	if err != nil {
		t.Fatal(err)
	}
	browser := NewBrowser(endpoint, nil)
	t.Cleanup(browser.Close)
	return browser
}

func sessionWith(t *testing.T, script func(peer)) *Session {
	t.Helper()
	session, err := browserAt(t, "ws://%s/devtools/browser/id", playing(t, script)).Session(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return session
}

// soon is the deadline for a call that is never answered.
func soon(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if !fault.Is(err, code) {
		t.Fatalf("got %v, want an error with the code %s", err, code)
	}
}
