package main

import (
	"fmt"
	"net"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"tabwire/e2e/harness"
)

// A command's time at these two round-trip times gives the slope, which is its number of round trips.
const near, far = 10 * time.Millisecond, 40 * time.Millisecond

// relay puts a browser far away. A connection takes one round trip to open, as TCP's handshake does.
type relay struct {
	browser   string
	roundTrip atomic.Int64
}

func (r *relay) delay() time.Duration { return time.Duration(r.roundTrip.Load()) }

// start returns the port that leads to the browser.
func (r *relay) start(b *bench) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	b.check(err)
	b.Cleanup(func() { listener.Close() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go r.serve(client)
		}
	}()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}

func (r *relay) serve(client net.Conn) {
	time.Sleep(r.delay())
	browser, err := net.Dial("tcp", r.browser)
	if err != nil {
		client.Close()
		return
	}
	go r.pass(client, browser)
	r.pass(browser, client)
}

// pass delays each piece by half a round trip.
func (r *relay) pass(from, to net.Conn) {
	defer to.Close()
	read := func() ([]byte, error) {
		buffer := make([]byte, 64<<10)
		count, err := from.Read(buffer)
		return buffer[:count], err
	}
	// If a write fails, the reader of that side sees it end.
	harness.DelayLine(read, func() time.Duration { return r.delay() / 2 }, func(piece []byte) { _, _ = to.Write(piece) })
}

// count returns the round trips that a job makes through the relay.
func (r *relay) count(b *bench, job func()) string {
	at := func(roundTrip time.Duration) func() {
		return func() {
			r.roundTrip.Store(int64(roundTrip))
			job()
		}
	}
	took := b.race(at(near), at(far))
	return fmt.Sprintf("%.1f", (took[1]-took[0])/float64((far-near).Milliseconds()))
}

func (b *bench) countRoundTrips() {
	tabwire, agent := b.startTabwire(), b.startAgentBrowser()
	defer tabwire.browser.Kill()
	defer agent.end()
	ours, theirs := &relay{browser: "127.0.0.1:" + strconv.Itoa(tabwire.browser.Port)}, &relay{browser: "127.0.0.1:" + strconv.Itoa(agent.browser.Port)}
	tabwire.env = append(tabwire.env, "TABWIRE_CDP=http://127.0.0.1:"+ours.start(b))
	agent.argv[len(agent.argv)-1] = theirs.start(b)
	form := b.small()
	tabwire.visit(&form)
	agent.visit(&form)
	batch, _ := fillsAndClicks(20)
	for _, each := range []struct{ work, line string }{
		{"`goto`", "goto " + form.url},
		{"`snapshot`", "snapshot"},
		{"`click`", "click '#b-add'"},
		{"`fill`", "fill '#b-name' Noor"},
		{"`type`, 30 characters", "type '#b-name' " + strings.Repeat("abcde", 6)},
		{"Batch of 20", batch},
	} {
		lines := []string{strings.Replace(each.line, "goto", "open", 1), theirSnapshot}
		if each.line == "snapshot" {
			lines = lines[1:]
		}
		counted := form.result(each.work, ours.count(b, tabwire.job(each.line)), theirs.count(b, agent.job(lines...)))
		counted.unit = "round trips"
		b.note(counted)
	}
}
