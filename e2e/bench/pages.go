package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"tabwire/e2e/harness"
)

// panel is laid over every page, so that each has the same things to act on.
//
//go:embed fixtures/panel.html
var panel string

// A page counts as large from this many elements.
const largeFrom = 1000

// The names by which the tables find results.
const (
	smallForm   = "Small form"
	step        = "Step"
	snapshot    = "Whole snapshot"
	load        = "`goto`"
	defaultView = "Default view"
)

const ourSnapshot, theirSnapshot = "snapshot --all -i", "snapshot -i"

type page struct {
	name, url string
	elements  string // once it has been visited
}

func (p page) result(work, ours, theirs string) result {
	return result{work: work, page: p.name, elements: p.elements, tabwire: ours, agent: theirs}
}

func (b *bench) servePages() {
	b.site = harness.NewSite(b, "")
	b.site.Handle("/doc/", http.StripPrefix("/doc", http.FileServer(http.Dir("/usr/share/doc"))))
	b.pages = []page{{name: smallForm, url: b.site.Page("form.html", "<!doctype html><title>Form</title><h1>Order</h1>"+panel)}}
	for _, path := range []string{
		"python3/html/library/json.html", "python3/html/library/index.html", "python3/html/library/functions.html",
		"python3/html/library/stdtypes.html", "python3/html/contents.html",
		"git-doc/user-manual.html", "sqlite3/pragma.html",
	} {
		name := strings.NewReplacer("python3/html/", "Python ", "library/", "", "git-doc/", "Git ", "sqlite3/", "SQLite ").Replace(path)
		b.pages = append(b.pages, page{name: name, url: b.site.URL + "/doc/" + strings.TrimSuffix(path, "index.html")})
	}
	b.pages = append(b.pages, page{name: "React app", url: b.site.URL + "/widgets/large.html"})
}

func (b *bench) small() page { return b.pages[0] }

func (b *bench) large() page { return b.pages[4] }

func (b *bench) startGitea() *harness.Gitea {
	gitea := harness.StartGitea(b)
	gitea.API(b, http.MethodPost, "/user/repos", `{"name": "shop", "auto_init": true}`)
	for n := range 30 {
		gitea.API(b, http.MethodPost, "/repos/"+harness.GiteaUser+"/shop/issues", fmt.Sprintf(`{"title": "Order %d arrived late"}`, n))
	}
	return gitea
}

func (b *bench) allPages() []page {
	return append(slices.Clone(b.pages), page{name: "Gitea issues", url: b.gitea().URL + "/" + harness.GiteaUser + "/shop/issues"})
}

// visit takes a tool to a page, lays the panel over it, and counts its elements.
func (t *tool) visit(to *page) {
	t.run(t.open + " " + to.url)
	markup, err := json.Marshal(panel)
	t.bench.check(err)
	script := "window.panel || document.body.insertAdjacentHTML('afterbegin', " + string(markup) + "), document.querySelectorAll('*').length"
	to.elements = t.browser.Tab(t.bench, to.url).Eval(t.bench, script).Raw
}

// comparePages is the headline: a whole snapshot, one agent step, and opening the page.
func (b *bench) comparePages() {
	for _, each := range b.allPages() {
		b.agent.visit(&each)
		b.tabwire.visit(&each)
		b.compare(snapshot, each, b.tabwire.job(ourSnapshot), b.agent.job(theirSnapshot))
		b.compare(step, each, b.tabwire.job("click '#b-add'"), b.agent.job("click '#b-add'", theirSnapshot))
		b.compare(load, each, b.tabwire.job("goto "+each.url), b.agent.job("open "+each.url, theirSnapshot))
	}
}

// compareTokens counts in tabs of their own, whose refs start afresh, since a ref's digits cost tokens.
func (b *bench) compareTokens() {
	for i, each := range b.allPages() {
		fresh := fmt.Sprintf("--session tokens%d --pin-tab ", i)
		b.tabwire.run("-s tokens goto -q " + each.url)
		b.agent.run(fresh + "open " + each.url)
		elements, _ := b.tabwire.run(`-s tokens eval 'document.querySelectorAll("*").length'`)
		each.elements = strings.TrimSpace(elements)
		for _, counted := range []result{
			each.result(defaultView, strconv.Itoa(b.tabwire.tokens("-s tokens snapshot")), ""),
			each.result(snapshot, strconv.Itoa(b.tabwire.tokens("-s tokens "+ourSnapshot)), strconv.Itoa(b.agent.tokens(fresh+theirSnapshot))),
		} {
			counted.unit = "tokens"
			b.note(counted)
		}
		b.tabwire.run("-s tokens close --tab")
		b.agent.job(fresh+"tab close", fresh+"close")()
	}
}
