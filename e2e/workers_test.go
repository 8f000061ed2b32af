package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"tabwire/e2e/harness"
)

// meeting is a site whose page loads only once two tabs ask for it together, and that tells their browsers apart.
type meeting struct {
	*harness.Site

	mu       sync.Mutex
	browsers map[string]bool
	waiting  chan struct{}
}

func newMeeting(t *testing.T) *meeting {
	m := &meeting{Site: harness.NewSite(t, ""), browsers: map[string]bool{}, waiting: make(chan struct{})}
	m.HandleFunc("/meet", func(w http.ResponseWriter, r *http.Request) {
		m.mu.Lock()
		m.browsers[r.UserAgent()] = true
		m.mu.Unlock()
		select {
		case m.waiting <- struct{}{}:
		case <-m.waiting:
		case <-r.Context().Done():
		}
		fmt.Fprint(w, "met")
	})
	return m
}

// expect checks how many browsers came since it was last asked.
func (m *meeting) expect(t *testing.T, count int, what string) {
	t.Helper()
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.browsers) != count {
		t.Errorf("%s ran in the browsers %v, want %d", what, m.browsers, count)
	}
	clear(m.browsers)
}

// startPerConnectionGateway gives each connection a browser that no other has, and refuses one when none is free.
func startPerConnectionGateway(t *testing.T, browsers ...*harness.Browser) (address string, connections *atomic.Int32) {
	free, connections := make(chan *harness.Browser, len(browsers)), &atomic.Int32{}
	for _, browser := range browsers {
		free <- browser
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case browser := <-free:
			defer func() { free <- browser }()
			connections.Add(1)
			socket, _ := url.Parse(strings.Replace(browser.Socket, "ws", "http", 1))
			proxy := httputil.ReverseProxy{Transport: &http.Transport{}, Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL, r.Out.Host = socket, socket.Host }}
			proxy.ServeHTTP(w, r)
		default:
			http.Error(w, "no browser is free", http.StatusTooManyRequests)
		}
	}))
	t.Cleanup(server.Close)
	return strings.Replace(server.URL, "http", "ws", 1) + "/chromium?token=secret", connections
}

func TestWorkersSpreadOverBrowsers(t *testing.T) {
	t.Parallel()
	first, second := harness.StartBrowser(t, false, "--user-agent=first"), harness.StartBrowser(t, false, "--user-agent=second")
	defer first.Kill()
	defer second.Kill()
	site, cli := newMeeting(t), harness.NewCLI(t, nil)
	book := "base_url: " + site.URL + "\nvars: {n: 0}\nsteps: [{action: navigate, url: '/meet?{n}'}, {action: assert, text: met}]"
	for name, text := range map[string]string{"a.yaml": book, "b.yaml": book, "rows.csv": "n\n1\n2\n"} {
		if err := os.WriteFile(filepath.Join(cli.Dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, command := range [][]string{{"test", "a.yaml", "b.yaml"}, {"replay", "a.yaml", "--each", "rows.csv"}} {
		run := func(flags ...string) { cli.Run(append(flags, command...)...) }
		run("--cdp", first.URL(), "--cdp", second.URL())
		site.expect(t, 2, command[0]+" on two endpoints")

		gateway, connections := startPerConnectionGateway(t, first, second)
		command = append(command, "--parallel", "2")
		run("--cdp", gateway)
		if site.expect(t, 2, command[0]+" on a gateway"); connections.Load() != 2 {
			t.Errorf("%s made %d connections", command[0], connections.Load())
		}

		gateway, _ = startPerConnectionGateway(t, first)
		run("--cdp", gateway)
		site.expect(t, 1, command[0]+" on a gateway that has one browser")
	}

	// The workers of an endpoint that is down leave their share to the others.
	second.Kill()
	outcome := cli.Try("--cdp", second.URL(), "--cdp", first.URL(), "test", "a.yaml", "b.yaml", "--parallel", "4")
	if outcome.Exit != 0 || strings.Count(outcome.Stderr, "an endpoint is left out") != 1 {
		t.Errorf("got %+v", outcome)
	}
}
