package e2e

import (
	"strings"
	"testing"

	"tabwire/e2e/harness"
)

// TestCallsPerVerb guards speed by what a verb sends, which is steadier than its time.
func TestCallsPerVerb(t *testing.T) {
	site := harness.NewSite(t, "")
	cli := harness.NewCLI(t, harness.Headless(t))
	cli.Run("goto", site.Page("form.html", "<!doctype html><input><button>Go</button><p>Text</p>"))
	for line, most := range map[string]int{
		"status": 1, "eval 1": 2, "read": 2, "snapshot": 7, "count p": 2,
		"-q click button": 12, "-q fill input word": 12, "-q press End": 10, "click button": 14,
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
