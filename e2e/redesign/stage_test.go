// Package redesign measures how recorded elements are found again in pages that have changed.
package redesign

import (
	"encoding/json"
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"tabwire/e2e/harness"
	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/session"
)

var (
	all    = flag.Bool("all", false, "measure on all the pages and builds that the rules were adjusted to, and not on a few")
	unseen = flag.Bool("unseen", false, "measure on the other pages and builds")
)

func TestMain(m *testing.M) { harness.Main(m) }

type stage struct {
	testing.TB
	cli  *harness.CLI
	tab  harness.Tab
	page *refs.Page
}

func newStage(t testing.TB, url string) stage {
	browser := harness.Headless(t)
	opened := browser.OpenTab(t, url)
	cli := harness.NewCLI(t, browser)
	pool := session.NewPool(home.Dir(cli.Home))
	t.Cleanup(pool.Close)
	s := stage{TB: t, cli: cli, tab: opened}
	handle, err := pool.Open(t.Context(), session.Choice{CDP: strconv.Itoa(browser.Port), Name: "default", Target: opened.ID})
	s.must(err)
	// Without timeout, each search is one attempt.
	s.page = refs.NewPage(handle.Tab, pool.Bookmarks.TabStore(opened.ID))
	s.page.Deadline = time.Now().Add(time.Hour)
	return s
}

func (s stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// try runs a command in the stage's tab.
func (s stage) try(args ...string) harness.Outcome {
	return s.cli.Try(append([]string{"-t", s.tab.ID}, args...)...)
}

func (s stage) run(args ...string) {
	s.Helper()
	s.cli.Run(append([]string{"-t", s.tab.ID, "-q"}, args...)...)
}

func (s stage) parse(target string) locator.Locator {
	parsed, err := locator.Parse(target)
	s.must(err)
	return parsed
}

func (s stage) find(target string, notes *refs.Capture) (*refs.Element, error) {
	s.page.Capture = notes
	for {
		// A loaded machine may not answer within the second that a page without timeout allows.
		if element, err := s.page.Await(s.Context(), s.parse(target)); !fault.Is(err, "no_answer") {
			return element, err
		}
	}
}

// record notes a target by its ref, and checks that the selector means it alone.
func (s stage) record(target string) *refs.Recall {
	truth, err := s.find(target, nil)
	s.must(err)
	notes := &refs.Capture{}
	_, err = s.find(truth.Ref.String(), notes)
	s.must(err)
	mark := notes.Marks[0]
	if found, err := s.find(mark.Selector, nil); err != nil || found.Ref != truth.Ref {
		s.Errorf("%s does not mean %s: %v", mark.Selector, truth.Label(), err)
	}
	if strings.Contains(mark.Selector, "nth=") {
		s.Logf("only its position names %s: %s", truth.Label(), mark.Selector)
	}
	return &refs.Recall{Selector: mark.Selector, Recorded: mark.Traits}
}

// tally counts what came of looking for recorded elements.
type tally struct{ present, found, rematched, absent, wrong int }

func (t tally) String() string {
	return fmt.Sprintf("found %d of %d (%.1f%%), %d by a rematch; %d were gone; %d wrong elements",
		t.found, t.present, t.percent(), t.rematched, t.absent, t.wrong)
}

func (t tally) percent() float64 { return 100 * float64(t.found) / float64(max(t.present, 1)) }

// recall looks for a recorded element as a step would. truth is the one that it has become, or nil if it is gone.
func (s stage) recall(counts *tally, about string, recorded refs.Recall, truth *refs.Element, isEquivalent func(*refs.Element) bool) {
	element, err := s.find(recorded.Selector, &refs.Capture{Recall: &recorded})
	if err != nil && !fault.Is(err, "not_found") {
		s.Fatal(err)
	}
	traits, _ := json.Marshal(recorded.Recorded)
	about = fmt.Sprintf("%s, %s %s", about, recorded.Selector, traits)
	if truth == nil {
		counts.absent++
	} else {
		counts.present++
	}
	switch {
	case element == nil && truth != nil:
		s.Logf("missed %s: it is now %s: %v", about, truth.Label(), err)
	case element == nil:
	case (truth == nil || element.Ref != truth.Ref) && (isEquivalent == nil || !isEquivalent(element)):
		counts.wrong++
		s.Errorf("WRONG %s: took %s (%+v)", about, element.Label(), recorded.Drift)
	case truth != nil:
		if counts.found++; recorded.Drift != nil {
			counts.rematched++
		}
	}
}
