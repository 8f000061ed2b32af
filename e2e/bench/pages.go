package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"tabwire/e2e/harness"
)

// panel is laid over every page, so that each has the same things to act on.
//
//go:embed fixtures/panel.html
var panel string

// A page counts as large from this many elements.
const largeFrom = 1000

type page struct{ name, url string }

func (b *bench) servePages() {
	b.site = harness.NewSite(b, "")
	b.site.Handle("/doc/", http.StripPrefix("/doc", http.FileServer(http.Dir("/usr/share/doc"))))
	b.pages = []page{{"Small form", b.site.Page("form.html", "<!doctype html><title>Form</title><h1>Order</h1>")}}
	for _, path := range []string{
		"python3/html/library/json.html", "python3/html/library/index.html", "python3/html/library/functions.html",
		"python3/html/library/stdtypes.html", "python3/html/contents.html",
		"git-doc/user-manual.html", "sqlite3/pragma.html",
	} {
		name := strings.NewReplacer("python3/html/", "Python ", "library/", "", "git-doc/", "Git ", "sqlite3/", "SQLite ").Replace(path)
		b.pages = append(b.pages, page{name, b.site.URL + "/doc/" + strings.TrimSuffix(path, "index.html")})
	}
	b.pages = append(b.pages, page{"React app", b.site.URL + "/widgets/large.html"})
}

func (b *bench) small() page { return b.pages[0] }

func (b *bench) large() page { return b.pages[4] }

func (b *bench) giteaPage() page {
	gitea := harness.StartGitea(b)
	gitea.API(b, http.MethodPost, "/user/repos", `{"name": "shop", "auto_init": true}`)
	for n := range 30 {
		gitea.API(b, http.MethodPost, "/repos/"+harness.GiteaUser+"/shop/issues", fmt.Sprintf(`{"title": "Order %d arrived late"}`, n))
	}
	return page{"Gitea issues", gitea.URL + "/" + harness.GiteaUser + "/shop/issues"}
}

// visit takes a tool to a page, lays the panel over it, and returns how many elements it has.
func (t *tool) visit(to page) int64 {
	t.run(t.open + " " + to.url)
	markup, err := json.Marshal(panel)
	t.bench.check(err)
	script := "document.body.insertAdjacentHTML('afterbegin', " + string(markup) + "), document.querySelectorAll('*').length"
	return t.browser.Tab(t.bench, to.url).Eval(t.bench, script).Int()
}

// comparePages is the headline: a whole snapshot, one agent step, and the tokens of a page.
func (b *bench) comparePages() {
	const ours, theirs = "snapshot --all -i", "snapshot -i"
	var snapshots, steps []float64
	var tokenRows [][]any
	header("Snapshots and steps (ms)", "Page", "Elements", "Snapshot", "agent-browser", "Faster", "Step", "agent-browser", "Faster")
	for i, each := range append(b.pages, b.giteaPage()) {
		b.agent.visit(each)
		elements := b.tabwire.visit(each)
		snapshot := b.race(b.tabwire.job(ours), b.agent.job(theirs))
		step := b.race(b.tabwire.job("click '#b-add'"), b.agent.job("click '#b-add'", theirs))
		row(each.name, elements, ms(snapshot[0]), ms(snapshot[1]), times(snapshot[1]/snapshot[0]), ms(step[0]), ms(step[1]), times(step[1]/step[0]))
		if elements >= largeFrom {
			snapshots, steps = append(snapshots, snapshot[1]/snapshot[0]), append(steps, step[1]/step[0])
		}
		// A ref's digits cost tokens, so each count is from a tab whose numbers start afresh.
		b.tabwire.run("-s tokens goto -q " + each.url)
		fresh := fmt.Sprintf("--session tokens%d --pin-tab ", i)
		b.agent.run(fresh + "open " + each.url)
		byDefault := b.tabwire.tokens("-s tokens snapshot")
		whole, peer := b.tabwire.tokens("-s tokens "+ours), b.agent.tokens(fresh+theirs)
		b.tabwire.run("-s tokens close --tab")
		b.agent.job(fresh+"tab close", fresh+"close")()
		tokenRows = append(tokenRows, []any{each.name, byDefault, whole, peer, times(float64(whole) / float64(peer))})
	}
	row("Geometric mean, 1,000 elements or more", "", "", "", times(geometricMean(snapshots)), "", "", times(geometricMean(steps)))
	fmt.Println()
	header("Tokens (o200k_base)", "Page", "Default view", "`"+ours+"`", "agent-browser", "Share")
	for _, cells := range tokenRows {
		row(cells...)
	}
}
