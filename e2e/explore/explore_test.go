// Package explore applies random verbs to real component libraries, and has the app's own state judge what tabwire
// says of them. docs/testing.md has the method and the results.
package explore

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"tabwire/e2e/harness"
)

var (
	seed  = flag.Uint64("seed", 1, "the first seed; 0 for a fresh one")
	seeds = flag.Uint64("seeds", uint64(len(pages)), "how many seeds to run, each one visit to a page")
	steps = flag.Int("steps", 4, "actions of each visit")
)

// These are e2e/widgets/pages/explore-*.jsx.
var pages = []string{"aria", "antd", "mui", "radix", "bootstrap", "jquery-ui", "shoelace", "inputs", "editors", "sortable"}

var locales = []string{"en-US", "de-DE", "fr-FR", "ru-RU", "ja-JP", "th-TH", "ar-EG", "he-IL"}

func TestMain(m *testing.M) { harness.Main(m) }

func TestExplore(t *testing.T) {
	first := *seed
	if first == 0 {
		first = rand.Uint64N(1e9)
	}
	began, total := time.Now(), &tally{findings: map[finding]int{}}
	t.Cleanup(func() {
		t.Logf("seeds %d to %d in %s: %s", first, first+*seeds-1, time.Since(began).Round(time.Second), total)
	})
	for seed := first; seed < first+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			startVisit(t, seed, total).explore()
		})
	}
}

type tally struct {
	sync.Mutex
	actions, refusals int
	findings          map[finding]int
}

func (t *tally) count(refused bool, found finding) {
	t.Lock()
	defer t.Unlock()
	t.actions++
	t.findings[found]++
	if refused {
		t.refusals++
	}
}

func (t *tally) String() string {
	text := fmt.Sprintf("%d actions, %d of them refused by the app", t.actions, t.refusals)
	for _, kind := range []finding{falseSuccess, falseFailure, notDone, falseNoChange, unsaid, crashed, noRef} {
		text += fmt.Sprintf("; %s: %d", kind, t.findings[kind])
	}
	return text
}
