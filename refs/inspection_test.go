package refs

import (
	"context"
	"testing"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/e2e/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// noStore keeps nothing from one call to the next.
type noStore struct{}

func (noStore) Update(_ context.Context, _ any, change func() error) error { return change() }
func (noStore) TakeTurn(context.Context) (func(), error)                   { return func() {}, nil }

func TestANewDocumentIsNotGivenTheListenersOfTheLast(t *testing.T) {
	ctx, site := t.Context(), harness.NewSite(t, "")
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	browser := cdp.NewBrowser(cdp.Loopback(harness.Headless(t).Port), nil)
	defer browser.Close()
	id, err := browser.NewTab(ctx, "")
	check(err)
	open, err := tab.Attach(ctx, browser, id)
	check(err)
	defer open.Close()
	load := func(name, html string) {
		check(open.Do(ctx, "Page.navigate", cdp.Params{"url": site.Page(name, html)}))
		loaded := `document.readyState == "complete" || new Promise((resolve) => addEventListener("load", resolve))`
		check(open.Do(ctx, "Runtime.evaluate", cdp.Params{"expression": loaded, "awaitPromise": true}))
	}
	page := NewPage(open, noStore{})
	page.ElementTimeout, page.Deadline = time.Minute, time.Now().Add(time.Minute)

	load("first.html", "<p>Wait</p>")
	check(page.main.inspect(ctx))
	load("second.html", `<div>Open</div><script>document.querySelector("div").addEventListener("click", () => {})</script>`)
	seen, err := page.Look(ctx, Looking{AfterAction: true, Changes: true})
	check(err)
	if controls := seen.Elements(); len(controls) != 1 || controls[0].Role != "clickable" {
		t.Errorf("the view lacks what only a listener makes clickable:\n%s", seen.Text(""))
	}
}
