package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"tabwire/e2e/harness"
)

// reporting makes a browser give another version.
func reporting(major string) func([]byte) []byte {
	product := regexp.MustCompile(`"product":"Chrome/\d+`)
	return func(message []byte) []byte { return product.ReplaceAll(message, []byte(`"product":"Chrome/`+major)) }
}

func TestAnOldBrowserIsNamedAndKeepsItsPromises(t *testing.T) {
	t.Parallel()
	browser, site, cli := harness.Headless(t), harness.NewSite(t, ""), harness.NewCLI(t, nil)
	old := (&link{browser: browser, answers: reporting("147")}).start(t)
	wantFailure(t, cli.Try("--cdp", old, "--allow-domains", "127.0.0.1", "goto", site.URL+"/_/ok"), 4, "Chromium 149 or later")
	if asked := site.Requests(); len(asked) > 0 {
		t.Errorf("the site was asked for %q", asked)
	}
	if said := cli.Run("--cdp", old, "doctor"); !strings.Contains(said, "--allow-domains needs Chromium 149") {
		t.Errorf("doctor said %s", said)
	}

	lacking := func(message []byte) []byte {
		return bytes.Replace(message, []byte("Page.printToPDF"), []byte("Page.later"), 1)
	}
	older := (&link{browser: browser, calls: lacking, answers: reporting("120")}).start(t)
	if said := cli.Try("--cdp", older, "doctor"); said.Exit != 1 || !strings.Contains(said.Stdout, "older than Chromium 131") {
		t.Errorf("doctor said %+v", said)
	}
	wantFailure(t, cli.Try("--cdp", older, "pdf"), 4, "131")
}

// The stand-in refuses as Electron's DevTools delegate does, by having no way to make a target.
func TestABrowserThatOpensNoTabsPointsToItsWindows(t *testing.T) {
	t.Parallel()
	browser, site, cli := harness.Headless(t), harness.NewSite(t, ""), harness.NewCLI(t, nil)
	site.HandleFunc("/app", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><title>Notes</title>") })
	browser.OpenTab(t, site.URL+"/app")
	app := (&link{
		browser: browser,
		calls: func(message []byte) []byte {
			return bytes.Replace(message, []byte("Target.createTarget"), []byte("Target.none"), 1)
		},
		answers: func(message []byte) []byte {
			return bytes.Replace(message, []byte("'Target.none' wasn't found"), []byte("Not supported"), 1)
		},
	}).start(t)
	wantFailure(t, cli.Try("--cdp", app, "goto", site.URL+"/_/ok"), 4, "-m TEXT")
	cli.Run("--cdp", app, "-m", "Notes", "bind")
	cli.Run("--cdp", app, "goto", site.URL+"/_/ok")
}
