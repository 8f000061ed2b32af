package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"tabwire/e2e/harness"
)

const streamsPage = `<p id="out"></p>
<button id="fetched" onclick="read('/words')">Fetched</button><button id="stalled" onclick="read('/words?stall')">Stalled</button>
<button id="events" onclick="const source = new EventSource('/words'); source.onmessage = ({data}) => { out.append(data); if (data === 'END') source.close() }">Events</button>
<button id="socket" onclick="socket.send('ask')">Socket</button>
<button id="many" onclick="saveAll()">Many</button>
<button id="leave" onclick="fetch('/_/never', {method: 'POST'}); location = '/_/ok'">Leave</button>
<script>
  async function read(path) {
    for await (const part of (await fetch(path)).body.pipeThrough(new TextDecoderStream())) out.append(part);
  }
  async function saveAll() {
    for (let n = 0; n < 12; n++) await fetch(n < 11 ? "/_/ok" : "/_/ok?_delay=300ms&_status=507", { method: "PUT", body: n });
  }
  const socket = new WebSocket("/socket");
  socket.onmessage = ({ data }) => out.append(data);
</script>`

func TestAnAnswerIsWholeOrSaidToBeUnfinished(t *testing.T) {
	t.Parallel()
	const gap = 50 * time.Millisecond
	parts := strings.Fields("one two three four five six END")
	site := harness.NewSite(t, "")
	site.HandleFunc("/words", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, part := range parts {
			fmt.Fprintf(w, "data: %s\n\n", part)
			w.(http.Flusher).Flush()
			if time.Sleep(gap); r.URL.Query().Has("stall") {
				<-r.Context().Done()
			}
		}
	})
	site.HandleFunc("/socket", func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		for err == nil {
			_, _, err = conn.Read(t.Context())
			for _, part := range parts {
				time.Sleep(gap)
				_ = conn.Write(t.Context(), websocket.MessageText, []byte(part))
			}
		}
	})
	cli := harness.NewCLI(t, harness.Headless(t))
	for button, want := range map[string]string{
		"#fetched": "END", "#events": "END", "#socket": "END", "#stalled": "still loading: GET " + site.URL + "/words",
		"#many": "_status=507 507", "#leave": "left without an answer: POST " + site.URL + "/_/never",
	} {
		cli.Run("goto", site.Page("streams.html", streamsPage))
		cli.Run("wait", "--js", "socket.readyState === 1")
		if got := cli.Run("click", button); !strings.Contains(got, want) || (want == "END" && strings.Contains(got, "still loading")) {
			t.Errorf("%s should show %q:\n%s", button, want, got)
		}
	}
}

func TestBackgroundTrafficHoldsUpOnlyOnePage(t *testing.T) {
	t.Parallel()
	const requestBound = 5 * time.Second
	site := harness.NewSite(t, "")
	cli := harness.NewCLI(t, harness.Headless(t))
	const page = `<button>Go</button><script>fetch("/_/never?since=" + Date.now()); fetch("/_/never", {method: "POST", body: "connect " + Date.now()});
		setInterval(() => fetch("/_/ok", {method: "POST", body: "alive"}), 400)</script>`
	cli.Run("goto", site.Page("one.html", page))
	runUnheld := func(args ...string) string {
		began := time.Now()
		got := cli.Run(args...)
		if took := time.Since(began); took >= requestBound {
			t.Errorf("on the second page, %s took %v:\n%s", args[0], took, got)
		}
		return got
	}
	if got := runUnheld("goto", site.Page("two.html", page)); !strings.Contains(got, "still loading: GET "+site.URL+"/_/never") {
		t.Errorf("the open request is not named:\n%s", got)
	}
	runUnheld("click", "button")
}
