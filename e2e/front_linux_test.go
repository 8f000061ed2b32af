package e2e

import (
	"strings"
	"testing"

	"tabwire/e2e/harness"
)

// TestThePersonKeepsTheFrontTab types with real X input, which goes wherever the browser has put the focus.
func TestThePersonKeepsTheFrontTab(t *testing.T) {
	site := harness.NewSite(t, "")
	browser := harness.StartBrowser(t, true)
	t.Cleanup(browser.Kill)
	letter := browser.OpenTab(t, site.Page("letter.html", `<textarea id="text" style="position:fixed; inset:0"></textarea>`))
	harness.Eventually(t, "the letter to take the focus", func() bool {
		browser.Input(t, "mousemove", "900", "700", "click", "1")
		return letter.Eval(t, "document.hasFocus() && document.activeElement === text").Bool()
	})
	cli := harness.NewCLI(t, browser)
	cli.Run("goto", site.Page("shop.html", `<a href="/_/ok?link" target="_blank">Link</a>
		<button id="tab" onclick="window.open('/_/ok?tab').focus()">Tab</button>
		<button id="window" onclick="window.open('/_/ok?window', '', 'width=300,height=300').focus()">Window</button>
		<script>onbeforeunload = (event) => event.preventDefault()</script>`))

	// From the third on, a pop-up window is open too.
	for _, line := range []string{"click a", "click #window", "click #tab", "click #window", "close --tab", "reload", "close --tab --dialog accept"} {
		outcome := cli.Try(strings.Fields(line)...)
		if said := outcome.Stdout + outcome.Stderr; !strings.Contains(said, "use it with") && !strings.Contains(said, "Leave site?") {
			t.Fatalf("%s: %s", line, said)
		}
		letter.Eval(t, `text.value = ""`)
		harness.Eventually(t, "the letter to have the focus after "+line, func() bool { return letter.Eval(t, "document.hasFocus()").Bool() })
		browser.Input(t, "type", "dear all")
		harness.Eventually(t, "the keys after "+line, func() bool { return letter.Eval(t, "text.value").Str == "dear all" })
	}
}
