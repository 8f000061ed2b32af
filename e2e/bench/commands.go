package main

import (
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"
)

// compareCommands times single commands on the small form, beside both peers and the floor.
func (b *bench) compareCommands() {
	small := b.small()
	playwright := b.startPlaywright()
	for _, each := range []*tool{b.tabwire, b.agent, playwright} {
		each.visit(small)
	}
	floor := &tool{bench: b, argv: []string{b.build("./e2e/bench/floor")}, dir: b.tabwire.dir}
	socket := b.tabwire.browser.Tab(b, small.url).Socket
	header("Single commands on the small form (ms)", "Command", "tabwire", "agent-browser", "Faster", "playwright-cli", "Faster", "Floor", "Of the floor")
	for _, each := range []struct{ ours, agent, playwright string }{
		{"status", "get title", "eval document.title"},
		{"eval document.title", "eval document.title", "eval document.title"},
		{"read", "get text body", "eval document.body.innerText"},
		{"fill -q '#b-name' Noor", "fill '#b-name' Noor", "fill '#b-name' Noor"},
		{"press -q ArrowLeft", "press ArrowLeft", "press ArrowLeft"},
		{"click -q '#b-add'", "click '#b-add'", "click '#b-add'"},
		{"screenshot --out shot.png", "screenshot shot.png", "screenshot --filename=shot.png"},
		{"goto -q " + small.url, "open " + small.url, "goto " + small.url},
	} {
		took := b.race(b.tabwire.job(each.ours), b.agent.job(each.agent), floor.job(socket))
		// Node starting up keeps a core busy long enough to disturb the others.
		slowest := b.race(playwright.job(each.playwright))[0]
		name := "`" + strings.Replace(each.ours, small.url, "URL", 1) + "`"
		row(name, ms(took[0]), ms(took[1]), times(took[1]/took[0]), ms(slowest), times(slowest/took[0]), ms(took[2]), times(took[0]/took[2]))
	}
	fmt.Println()
	b.compareMemory()
}

func (b *bench) compareMemory() {
	header("Peak memory of one command (MB)", "Page", "`click`", "`snapshot --all`")
	for _, each := range []page{b.small(), b.large(), {"Python genindex-all.html", b.site.URL + "/doc/python3/html/genindex-all.html"}} {
		b.tabwire.visit(each)
		_, snapshot := b.tabwire.run("snapshot --all")
		_, click := b.tabwire.run("click '#b-add'")
		row(each.name, peakMegabytes(click), peakMegabytes(snapshot))
	}
}

func (b *bench) compareBatches() {
	var lines, steps []string
	for n := range 50 {
		lines = append(lines, fmt.Sprintf("fill '#b-name' guest%d", n), "click '#b-add'")
		steps = append(steps, fmt.Sprintf("{action: fill, selector: '#b-name', value: guest%d}", n), "{action: click, selector: '#b-add'}")
	}
	batch := "batch " + shellquote.Join(lines...)
	b.tabwire.writePlaybook(steps)
	header("100 fills and clicks (ms)", "Page", "Batch", "Playbook", "agent-browser's batch", "Batch faster", "Playbook faster")
	for _, each := range []page{b.small(), b.large()} {
		b.tabwire.visit(each)
		b.agent.visit(each)
		took := b.race(b.tabwire.job(batch), b.tabwire.job(replayPlaybook), b.agent.job(batch))
		row(each.name, ms(took[0]), ms(took[1]), ms(took[2]), times(took[2]/took[0]), times(took[2]/took[1]))
	}
}

const replayPlaybook = "replay ./steps.yaml"

func (t *tool) writePlaybook(steps []string) {
	t.write("steps.yaml", "name: bench\nsteps:\n  - "+strings.Join(steps, "\n  - ")+"\n")
}

// compareManyTabs times the first command on a browser that is already full, which for agent-browser starts its daemon.
func (b *bench) compareManyTabs() {
	const tabs = 60
	tabwire, agent := b.startTabwire(), b.startAgentBrowser()
	tabwire.visit(b.small())
	b.tabwire.visit(b.small())
	const evaluate = "eval document.title"
	for n := range tabs {
		url := b.site.Page(fmt.Sprintf("tab%d.html", n), fmt.Sprintf("<title>Tab %d</title>", n))
		tabwire.browser.OpenTab(b, url)
		agent.browser.OpenTab(b, url)
	}
	// A daemon that is ending slows whatever runs next, so the peer has a race of its own.
	ours := b.race(tabwire.job(evaluate), tabwire.job("-m tab7.html "+evaluate), b.tabwire.job(evaluate))
	peer, alone := b.race(agent.job(evaluate), agent.job("close"))[0], ours[2]
	header("First command on a browser with 60 tabs (ms)", "Tab picked by", "tabwire", "agent-browser", "Faster", "Of its time with one tab")
	for i, flag := range []string{"`-s`", "`-m`"} {
		row(flag, ms(ours[i]), ms(peer), times(peer/ours[i]), times(ours[i]/alone))
	}
	tabwire.browser.Kill()
	agent.end()
}
