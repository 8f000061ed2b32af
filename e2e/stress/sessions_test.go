//go:build stress && linux

package stress

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"tabwire/e2e/harness"
)

// step gives a session's nth action, and what tally.html notes when it lands.
func step(session string, n int) (args []string, effect string) {
	switch n % 8 {
	case 0, 4:
		word := fmt.Sprint(session, "-", n)
		return []string{"fill", "#word", word}, "fill " + word
	case 2:
		return []string{"check", "#flag"}, "flag true"
	case 5:
		return []string{"press", "F2"}, "press"
	case 6:
		return []string{"uncheck", "#flag"}, "flag false"
	}
	return []string{"click", "#add"}, "click"
}

func seenBy(t *testing.T, tab harness.Tab) (effects []string) {
	for _, effect := range tab.Eval(t, "seen").Array() {
		effects = append(effects, effect.Str)
	}
	return effects
}

// together runs job for each session at once.
func together(job func(n int)) {
	var all sync.WaitGroup
	for n := range *sessions {
		all.Go(func() { job(n) })
	}
	all.Wait()
}

// checkLog checks that a session's log is numbered without a gap or a repeat, and returns its length.
func (tw tool) checkLog(session string) int {
	tw.t.Helper()
	numbers := tw.must("-s", session, "actions").Get("actions.#.n").Array()
	for i, number := range numbers {
		if number.Int() != int64(i+1) {
			tw.t.Fatalf("entry %d of the log of %s has the number %v", i+1, session, number)
		}
	}
	return len(numbers)
}

func TestParallelSessions(t *testing.T) {
	browser, site := ownBrowser(t, true), fixtures(t)
	tw := newTool(t, browser)
	person := browser.OpenTab(t, site.URL+"/tally?person")
	name := func(n int) string { return fmt.Sprintf("s%03d", n) }
	wanted := make([][]string, *sessions)
	started := time.Now()
	together(func(n int) {
		tw.try("-s", name(n), "goto", site.URL+"/tally?"+name(n)).expect(t, "ok")
		for i := range *actions {
			args, effect := step(name(n), i)
			wanted[n] = append(wanted[n], effect)
			tw.try(append(args, "-s", name(n))...).expect(t, "ok")
		}
	})
	took, hidden := time.Since(started), 0
	for n, want := range wanted {
		tab := browser.Tab(t, name(n))
		if got := seenBy(t, tab); !slices.Equal(got, want) {
			t.Errorf("the tab of %s saw\n%q, not\n%q", name(n), got, want)
		}
		if logged := tw.checkLog(name(n)); logged != *actions+1 {
			t.Errorf("%s logged %d actions", name(n), logged)
		}
		if tab.Eval(t, "document.hidden").Bool() {
			hidden++
		}
	}
	if hidden == 0 || len(seenBy(t, person)) > 0 || person.Eval(t, "document.hidden").Bool() {
		t.Errorf("%d tabs are hidden; the person's must still be in front and untouched, and saw %q", hidden, seenBy(t, person))
	}
	total := *sessions * *actions
	t.Logf("%d actions in %d tabs (%d hidden): %v, %.0f a second", total, *sessions, hidden, took.Round(time.Second), float64(total)/took.Seconds())
}

func TestProcessesOnOneBookmark(t *testing.T) {
	browser, site := ownBrowser(t, true), fixtures(t)
	tw := newTool(t, browser)
	// Each command's time includes its wait for all the others' turns.
	queued := func(args ...string) { tw.try(append(args, "--timeout", "5m")...).expect(t, "ok") }
	together(func(int) { queued("goto", site.URL+"/tally") })
	tab := browser.Tab(t, "/tally") // fails unless they all shared one new tab
	before, rounds := tw.checkLog("default"), max(*actions/20, 1)

	var words sync.Map
	together(func(n int) {
		for round := range rounds {
			word := fmt.Sprint(n, "-", round)
			words.Store("fill "+word, true)
			for _, args := range [][]string{{"fill", "#word", word}, {"dialog", "accept", word}, {"click", "#add"}, {"snapshot"}} {
				queued(args...)
			}
		}
	})
	clicks, each := 0, *sessions*rounds
	seen := seenBy(t, tab)
	for _, effect := range seen {
		if effect == "click" {
			clicks++
		} else if _, sent := words.LoadAndDelete(effect); !sent {
			t.Errorf("the page saw %q, which nobody sent, or saw it twice", effect)
		}
	}
	if clicks != each || len(seen) != 2*each {
		t.Errorf("%d clicks and %d fills landed, of %d each", clicks, len(seen)-clicks, each)
	}
	if logged := tw.checkLog("default") - before; logged != 3*each {
		t.Errorf("%d of %d actions were logged", logged, 3*each)
	}
	t.Logf("%d processes at a time, %d commands, one tab", *sessions, 4*each)
}
