package e2e

import (
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"tabwire/e2e/harness"
	"tabwire/refs/script"
)

// TestCallsPerVerb guards speed by what a verb sends, which is steadier than its time.
func TestCallsPerVerb(t *testing.T) {
	site := harness.NewSite(t, "")
	cli := harness.NewCLI(t, harness.Headless(t))
	cli.Run("goto", site.Page("form.html", "<!doctype html><input><button>Go</button><p>Text</p>"))
	for line, most := range map[string]int{
		"status": 1, "eval 1": 2, "read": 2, "snapshot": 7, "count p": 2,
		"-q click button": 11, "-q fill input word": 13, "-q press End": 10, "click button": 12,
	} {
		// A busy machine can only add calls, as when the page is asked again whether it has settled.
		fewest := 1000
		cli.Run("actions", "--clear") // With input in the log, a click is a submit.
		for try := 0; try < 5 && fewest > most; try++ {
			outcome := cli.Try(append(strings.Fields(line), "--debug")...)
			if outcome.Exit != 0 {
				t.Fatalf("%s: %s", line, outcome.Stderr)
			}
			fewest = min(fewest, strings.Count(outcome.Stderr, "-> {"))
		}
		if fewest == 0 || fewest > most {
			t.Errorf("%s makes %d calls; it should make at most %d", line, fewest, most)
		}
	}
}

// TestCallsOfASubmit bounds what it costs to note, for a later playbook, what a click after input has changed.
func TestCallsOfASubmit(t *testing.T) {
	const most = 20
	site := harness.NewSite(t, "")
	cli := harness.NewCLI(t, harness.Headless(t))
	cli.Run("goto", site.Page("form.html", "<!doctype html><input><button>Go</button><p>Text</p>"))
	fewest := 1000
	for try := 0; try < 5 && fewest > most; try++ {
		cli.Run("fill", "input", "word")
		fewest = min(fewest, strings.Count(cli.Try("click", "button", "--debug").Stderr, "-> {"))
	}
	if fewest == 0 || fewest > most {
		t.Errorf("it makes %d calls; it should make at most %d", fewest, most)
	}
}

func TestBytesSentToANewDocument(t *testing.T) {
	const most = 110_000
	browser := harness.Headless(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	var sent atomic.Int64
	var relays sync.WaitGroup
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, _ := net.Dial("tcp", strings.TrimPrefix(browser.URL(), "http://"))
			go func() { _, _ = io.Copy(client, server) }()
			relays.Go(func() {
				count, _ := io.Copy(server, client)
				sent.Add(count)
				server.Close()
			})
		}
	}()
	cli := harness.NewCLI(t, browser)
	cli.Run("goto", harness.NewSite(t, "").Page("form.html", "<!doctype html><input><button>Go</button>"), "--cdp", "http://"+listener.Addr().String())
	cli.Run("click", "text=Go", "--cdp", "http://"+listener.Addr().String())
	relays.Wait()
	if t.Logf("%d bytes", sent.Load()); sent.Load() > most || sent.Load() < int64(len(script.Bundle(script.Core))) {
		t.Errorf("goto and click sent %d bytes; they should send at most %d", sent.Load(), most)
	}
}
