package e2e

import (
	"io"
	"math"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"tabwire/e2e/harness"
	"tabwire/refs/script"
)

// TestCallsPerVerb guards speed by what a verb sends, which is steadier than its time. Of its messages, those that call
// an op are the ones that each cost a round trip, or nearly.
func TestCallsPerVerb(t *testing.T) {
	form := harness.NewSite(t, "").Page("form.html", "<!doctype html><input><button onclick=0>Go</button><p>Text</p>")
	cli := harness.NewCLI(t, harness.Headless(t))
	cli.Run("goto", form)
	var steps []string
	for range 10 {
		steps = append(steps, "fill input word", "click button")
	}
	for _, each := range []struct {
		earlier, words []string
		messages, ops  int
	}{
		{nil, []string{"goto", form}, 26, 4},
		{nil, []string{"status"}, 1, 0},
		{nil, []string{"eval", "1"}, 2, 0},
		{nil, []string{"read"}, 2, 1},
		{nil, []string{"count", "p"}, 2, 1},
		{nil, []string{"snapshot"}, 6, 2},
		{nil, []string{"click", "button"}, 12, 2},
		{nil, []string{"click", "-q", "button"}, 11, 2},
		{nil, []string{"fill", "-q", "input", "word"}, 12, 3},
		{nil, []string{"press", "-q", "End"}, 10, 2},
		{nil, []string{"type", "-q", "input", strings.Repeat("x", 30)}, 73, 6},
		// After input a click is a submit, and what it changes is noted for a later playbook.
		{[]string{"fill", "input", "word"}, []string{"click", "button"}, 12, 2},
		{nil, append([]string{"batch"}, steps...), 118, 51},
	} {
		// A first try sends bundles. A busy machine can only add calls, as when the page is asked again whether it has settled.
		messages, ops := math.MaxInt, math.MaxInt
		for try := 0; try < 8 && (messages > each.messages || ops > each.ops); try++ {
			if cli.Run("actions", "--clear"); each.earlier != nil {
				cli.Run(each.earlier...)
			}
			outcome := cli.Try(append([]string{"--debug"}, each.words...)...)
			if outcome.Exit != 0 {
				t.Fatalf("%s: %s", each.words, outcome.Stderr)
			}
			// The question whether the tab has crashed goes out only if a command is slow.
			messages = min(messages, strings.Count(outcome.Stderr, "-> {")-strings.Count(outcome.Stderr, `"Inspector.enable"`))
			ops = min(ops, strings.Count(outcome.Stderr, `"arguments":[{"value":{"op":`))
		}
		if messages == 0 || messages > each.messages || ops > each.ops {
			t.Errorf("%.40s sends %d messages with %d ops; it should send at most %d with %d", strings.Join(each.words, " "), messages, ops, each.messages, each.ops)
		}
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
