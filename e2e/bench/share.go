package main

import (
	"fmt"
	"slices"
	"strings"

	"tabwire/e2e/harness"
)

// compareShare times each command directly and through tabwire share, in turn and on the same tab.
func (b *bench) compareShare() {
	direct := b.newTool("goto", b.build("."))
	url := harness.NewSite(b, "").Page("form.html", `<input id="name"><button onclick="this.nextSibling.textContent++">Add</button><p>0</p>`)
	direct.run("goto " + url)
	harness.StartShare(b, direct.command("share --all")).Await(b, "sharing ")
	shared := *direct
	shared.env = append(slices.Clip(direct.env), "TABWIRE_CDP=shared")

	fmt.Printf("%-28s %8s %8s %8s\n", "median, in ms", "direct", "shared", "added")
	for _, line := range []string{"list", "status", "eval document.title", "snapshot", "read", "fill -q '#name' Noor", "click -q button", "screenshot --out shot.png", "goto -q " + url} {
		took := b.raceFor(b.runs, direct.job(line), shared.job(line))
		fmt.Printf("%-28s %8.1f %8.1f %+8.1f\n", strings.Replace(line, url, "URL", 1), took[0], took[1], took[1]-took[0])
	}
}
