package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tabwire/e2e/harness"
)

// The earlier action's file comes well after the click, while the server holds back the click's own.
const causesPage = `<script>
  const save = (text) => Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([text])), download: text + ".txt" }).click();
  const get = (path) => fetch(path).then((response) => response.text()).then(save);
  const compute = (ms) => { for (const until = Date.now() + ms; Date.now() < until;); };
  const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = () => setTimeout(() => postMessage('own'), 1500)"])));
  worker.onmessage = ({ data }) => save(data);
</script>
<button id="earlier-blob" onclick="setTimeout(() => save('earlier'), 2500)">1</button>
<button id="earlier-fetch" onclick="setTimeout(() => get('/earlier'), 2500)">2</button>
<a id="earlier-link" href="/earlier?_delay=2500ms" download>3</a>
<a id="link" href="/own?_delay=3500ms" download>4</a>
<button id="fetch" onclick="get('/own?_delay=3500ms')">5</button>
<button id="broken" onclick="fetch('/missing')">6</button>
<button id="computed" onclick="fetch('/own').then(() => { compute(1500); save('own') })">7</button>
<button id="worked" onclick="worker.postMessage(0)">8</button>`

func TestDownloadTakesOnlyWhatTheClickSetOff(t *testing.T) {
	t.Parallel()
	for _, test := range [][2]string{
		{"#earlier-blob", "#link"}, {"#earlier-fetch", "#fetch"}, {"#earlier-link", "#fetch"}, {"#earlier-blob", "#broken"},
		{"", "#computed"}, {"", "#worked"},
	} {
		earlier, button := test[0], test[1]
		t.Run(earlier+button, func(t *testing.T) {
			t.Parallel()
			site := harness.NewSite(t, "")
			site.Page("own", "own")
			site.Page("earlier", "earlier")
			cli := harness.NewCLI(t, harness.Headless(t))
			cli.Run("goto", site.Page("causes.html", causesPage))
			if earlier != "" {
				cli.Run("click", earlier)
			}
			if button == "#broken" {
				if outcome := cli.Try("download", "--click", button, "--timeout", "5s"); !strings.Contains(outcome.Stderr, "no_download") {
					t.Errorf("a button that saves nothing: %+v", outcome)
				}
				return
			}
			cli.Run("download", "--click", button, "--out", "got")
			if got, err := os.ReadFile(filepath.Join(cli.Dir, "got")); string(got) != "own" {
				t.Errorf("the file holds %q, %v", got, err)
			}
		})
	}
}

func TestGotoOfAFileLeavesOnlyThePersonsDownloads(t *testing.T) {
	t.Parallel()
	site := harness.NewSite(t, "")
	finish := make(chan struct{})
	site.HandleFunc("/mine.zip", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment")
		_, _ = w.Write(make([]byte, 4096))
		w.(http.Flusher).Flush()
		<-finish
	})
	// Only its bytes show that this one is no text.
	site.HandleFunc("/sniffed", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		_, _ = w.Write(make([]byte, 4096))
		w.(http.Flusher).Flush()
		select {
		case <-r.Context().Done():
		case <-time.After(harness.Timeout):
		}
	})
	browser := harness.Headless(t)
	folder := func() (names []string) {
		entries, _ := os.ReadDir(browser.Downloads)
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names
	}
	browser.OpenTab(t, site.URL+"/_/ok").Eval(t, `location = "/mine.zip"`)
	harness.Eventually(t, "the person's download to begin", func() bool { return len(folder()) > 0 })

	cli := harness.NewCLI(t, browser)
	cli.Run("goto", site.Page("start.html", "<title>Start</title>"))
	for _, path := range []string{
		"/_/ok?_header=Content-Disposition:attachment", "/_/ok?_header=Content-Type:application/zip",
		"/_/redirect?to=/_/ok?_header=Content-Type:text/csv", "/sniffed",
	} {
		if outcome := cli.Try("goto", site.URL+path); outcome.Exit != 1 || !strings.Contains(outcome.Stderr, "nothing was saved (is_download)") {
			t.Errorf("%s: %+v", path, outcome)
		}
	}
	if status := cli.Run("status"); !strings.Contains(status, "Start") {
		t.Errorf("the tab has moved: %s", status)
	}
	close(finish)
	harness.Eventually(t, "the person's file, and no other", func() bool { return strings.Join(folder(), " ") == "mine.zip" })
}
