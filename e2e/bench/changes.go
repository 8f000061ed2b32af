package main

import _ "embed"

//go:embed fixtures/app.html
var app string

// compareChanges times steps that redraw most of a large page.
func (b *bench) compareChanges() {
	shop := page{name: "Shop", url: b.site.Page("shop.html", app)}
	for _, each := range []struct {
		work  string
		lines []string // in turns, as each undoes the last
	}{
		{"Sort 1,000 rows", []string{"click '#sort'"}},
		{"Filter them", []string{"fill '#filter' Due", "fill '#filter' Paid"}},
		{"Open another route", []string{"click '#route'"}},
	} {
		var jobs []func()
		steps := map[*tool]int{}
		for _, tool := range []*tool{b.tabwire, b.agent} {
			tool.visit(&shop)
			jobs = append(jobs, func() {
				tool.step(each.lines[steps[tool]%len(each.lines)])
				steps[tool]++
			})
		}
		b.compare(each.work, shop, jobs[0], jobs[1])
		for tool, count := range steps {
			if draws := tool.browser.Tab(b, shop.url).Eval(b, "draws").Int(); int(draws) <= count {
				b.Fatalf("%s: %d steps of %s drew the page %d times", each.work, count, tool.argv[0], draws-1)
			}
		}
	}
}
