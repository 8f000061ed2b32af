package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"tabwire/e2e/harness"
)

const messagesPage = `<script>
const open = (name) => new WebSocket(location.origin.replace("http", "ws") + "/socket?" + name);
const early = open("early");
new EventSource("/events?early");
function talk() {
  early.send(JSON.stringify({ say: "hi", access_token: "abcdef123456" }));
  const late = open("late");
  late.onopen = () => { late.send("one\nerror: forged"); late.send(new Uint8Array(3)); };
  fetch("/events?fetched", { method: "POST" }).then((answer) => answer.body.pipeTo(new WritableStream()));
  fetch("/poke");
}
</script><button onclick="talk()">Talk</button>`

func TestNetworkShowsMessages(t *testing.T) {
	t.Parallel()
	site, poked := harness.NewSite(t, ""), make(chan struct{})
	site.HandleFunc("/page", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, messagesPage) })
	site.HandleFunc("/poke", func(http.ResponseWriter, *http.Request) { close(poked) })
	site.HandleFunc("/socket", func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		for err == nil {
			var kind websocket.MessageType
			var message []byte
			if kind, message, err = socket.Read(t.Context()); err == nil {
				err = socket.Write(t.Context(), kind, message)
			}
		}
	})
	site.HandleFunc("/events", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_ = http.NewResponseController(w).Flush()
		select {
		case <-poked:
			fmt.Fprintf(w, ": comment\r\nevent: price\r\ndata: %s\r\ndata: 12\r\n\r\ndata: plain\n\ndata: unfinished", r.URL.RawQuery)
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		case <-r.Context().Done():
		}
	})
	cli := harness.NewCLI(t, harness.Headless(t))
	cli.Run("goto", site.URL+"/page")
	cli.Run("wait", "--js", "early.readyState === WebSocket.OPEN")
	got := cli.Run("network", "--click", "button", "--for", "1s")
	for _, want := range []string{
		`websocket \S+/socket\?early opened earlier\n  > {"say":"hi","access_token":"\*\*\*"}\n  < {"say":"hi","access_token":"\*\*\*"}\n`,
		`GET 101 websocket \S+/socket\?late .*\n  > one\\nerror: forged\n`,
		`  < \(3B, not text\)`,
		`eventsource \S+/events\?early opened earlier\n  < price: early\\n12\n  < plain\n`,
		`POST 200 fetch \S+/events\?fetched .*\n  < price: fetched\\n12\n  < plain\n`,
	} {
		if !regexp.MustCompile(want).MatchString(got + "\n") {
			t.Errorf("no match for %s in:\n%s", want, got)
		}
	}
	if strings.Contains(got, "< unfinished") {
		t.Errorf("half an event is shown:\n%s", got)
	}
	cli.Run("goto", "about:blank")
}
