// Command bench times whole tabwire processes beside agent-browser and Playwright. It writes the figures to
// docs/timings.csv, and the tables of the docs from those.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"tabwire/e2e/harness"
)

// bench is what every section works with. It stands in for a test, so that the tests' harness serves it.
type bench struct {
	runs           int
	withPlaywright bool
	binary         func() string
	gitea          func() *harness.Gitea
	site           *harness.Site
	pages          []page
	tabwire        *tool
	agent          *tool
	cleanUps       []func()

	results []result
	section string   // that is being measured
	fresh   []result // its results so far
}

func (*bench) Helper() {}

func (b *bench) Cleanup(cleanUp func()) { b.cleanUps = append(b.cleanUps, cleanUp) }

func (b *bench) Fatalf(format string, args ...any) {
	log.Printf(format, args...)
	b.end()
	os.Exit(1)
}

func (b *bench) check(err error) {
	if err != nil {
		b.Fatalf("%v", err)
	}
}

func (b *bench) end() {
	cleanUps := b.cleanUps
	b.cleanUps = nil
	for _, cleanUp := range slices.Backward(cleanUps) {
		cleanUp()
	}
	harness.Shutdown()
}

// endOnInterrupt ends the peers' daemons, which would otherwise stay.
func (b *bench) endOnInterrupt() {
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt, syscall.SIGTERM)
	b.Fatalf("%v", <-interrupted)
}

func main() {
	b := &bench{}
	flag.IntVar(&b.runs, "runs", 15, "timed runs of each command; slow ones get fewer")
	flag.BoolVar(&b.withPlaywright, "playwright", false, "time each verb of playwright-cli too, which takes ten minutes")
	only := flag.String("only", "", "run only the sections that match this pattern")
	checksSuite := flag.Bool("check-suite", false, "time nothing, and check that the recorded suite passes and fails as it should")
	timesShare := flag.Bool("share", false, "only print what tabwire share adds to a command")
	flag.Parse()
	defer b.end()
	go b.endOnInterrupt()
	if *checksSuite {
		b.checkSuite()
		return
	}
	if *timesShare {
		b.compareShare()
		return
	}

	b.load()
	b.binary, b.gitea = sync.OnceValue(func() string { return b.build(".") }), sync.OnceValue(b.startGitea)
	b.servePages()
	b.tabwire, b.agent = b.startTabwire(), b.startAgentBrowser()
	b.measure("machine", b.describeMachine)
	wanted := regexp.MustCompile(*only)
	for _, section := range []struct {
		name string
		run  func()
	}{
		{"trips", b.countRoundTrips}, {"commands", b.compareCommands}, {"batches", b.compareBatches}, {"changes", b.compareChanges},
		{"overhead", b.measureOverhead}, {"tabs", b.compareManyTabs},
		{"pages", b.comparePages}, {"tokens", b.compareTokens}, {"task", b.compareTask}, {"suite", b.compareSuites},
		{"verbs", b.compareVerbs},
	} {
		if wanted.MatchString(section.name) {
			// The last section's page must not take the processor from this one.
			b.tabwire.visit(new(b.small()))
			b.agent.visit(new(b.small()))
			began := time.Now()
			b.measure(section.name, section.run)
			b.writeTables()
			log.Printf("%s took %.0f s", section.name, time.Since(began).Seconds())
		}
	}
	b.writeTables()
}

func (b *bench) describeMachine() {
	browser, err := harness.Call(b.tabwire.browser.Socket, "Browser.getVersion", nil)
	b.check(err)
	peer, _ := b.agent.run("--version")
	processor := runtime.GOARCH
	if info, err := os.ReadFile("/proc/cpuinfo"); err == nil {
		if name := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); name != nil {
			processor = string(name[1])
		}
	}
	if load, err := os.ReadFile("/proc/loadavg"); err == nil {
		processor += ", load average " + strings.Fields(string(load))[0]
	}
	sentence := fmt.Sprintf("Measured with %s and %s, on %d cores (%s).", strings.TrimSpace(peer), browser.Get("product"), runtime.NumCPU(), processor)
	b.note(result{work: sentence, unit: "text"})
}
