//go:build unix

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"tabwire/e2e/harness"
)

func TestCommandsOnOneTabTakeTurns(t *testing.T) {
	const fields = 6
	site := harness.NewSite(t, "")
	cli := harness.NewCLI(t, harness.Headless(t))
	cli.Run("goto", site.Page("form.html", strings.Repeat("<input>", fields)))
	var filling sync.WaitGroup
	var want []string
	for n := range fields {
		value := fmt.Sprint("value", n)
		want = append(want, value)
		filling.Go(func() {
			if outcome := cli.Try("fill", "input", "--nth", fmt.Sprint(n), value); outcome.Exit != 0 {
				t.Errorf("fill %d: %s", n, outcome.Stderr)
			}
		})
	}
	filling.Wait()
	got := strings.Fields(cli.Run("eval", "[...document.querySelectorAll('input')].map(input => input.value).join(' ')"))
	if !slices.Equal(got, want) {
		t.Errorf("the fields hold %q", got)
	}
}

func TestInterruptLeavesTheTabAsItWas(t *testing.T) {
	site := harness.NewSite(t, "")
	browser := harness.Headless(t)
	cli := harness.NewCLI(t, browser)
	url := site.Page("page.html", `<script src="/_/note.js"></script><button onclick="note('go'); fetch('/_/never', {method: 'POST'})">Go</button>`)
	cli.Run("goto", url)
	interrupt := func(once func() bool, args ...string) {
		command := cli.Command(args...)
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		harness.Eventually(t, "the command to be under way", once)
		if err := command.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		if exit := harness.ExitStatus(t, command.Wait()); exit != 130 {
			t.Errorf("%s exited with %d", args[0], exit)
		}
	}
	requested := func(part string) func() bool {
		return func() bool { return strings.Contains(strings.Join(site.Requests(), "\n"), part) }
	}

	interrupt(requested("POST /_/never"), "click", "button")
	if timers := browser.Tab(t, url).Eval(t, "String(setTimeout)").Str; !strings.Contains(timers, "function setTimeout") {
		t.Errorf("the page's setTimeout is still wrapped: %s", timers)
	}
	interrupt(requested("/_/never?page"), "goto", site.URL+"/_/never?page")
	if view := cli.Run("snapshot"); !strings.Contains(view, `button "Go"`) {
		t.Errorf("the tab now shows %s", view)
	}
}
