// Command bench times whole tabwire processes beside agent-browser and playwright-cli, and prints Markdown tables.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tabwire/e2e/harness"
)

// bench is what every section works with. It stands in for a test, so that the tests' harness serves it.
type bench struct {
	runs     int
	site     *harness.Site
	pages    []page
	tabwire  *tool
	agent    *tool
	cleanUps []func()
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

func main() {
	runs := flag.Int("runs", 15, "timed runs of each command; slow ones get fewer")
	only := flag.String("only", "", "run only the sections that match this pattern; suite-check runs only then")
	flag.Parse()
	wanted := regexp.MustCompile(*only)

	b := &bench{runs: *runs}
	defer b.end()
	// The suites need none of these, whose browsers would only take the processor from them.
	prepare := sync.OnceFunc(func() {
		b.servePages()
		b.tabwire, b.agent = b.startTabwire(), b.startAgentBrowser()
	})
	for _, section := range []struct {
		name string
		run  func()
	}{
		{"suite-time", b.compareSuites}, {"suite-check", b.checkSuite},
		{"pages", b.comparePages}, {"commands", b.compareCommands}, {"batches", b.compareBatches},
		{"tabs", b.compareManyTabs}, {"verbs", b.compareVerbs}, {"others", b.compareOtherVerbs},
	} {
		if wanted.MatchString(section.name) && (*only != "" || section.name != "suite-check") {
			if !strings.HasPrefix(section.name, "suite") {
				prepare()
			}
			section.run()
			fmt.Println()
		}
	}
}
