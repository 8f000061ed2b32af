package main

import (
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"
)

// compareCommands times single commands that show no view, on the small form.
func (b *bench) compareCommands() {
	small := b.small()
	b.tabwire.visit(&small)
	b.agent.visit(&small)
	for _, each := range []struct{ ours, theirs string }{
		{"status", "get title"},
		{"eval document.title", "eval document.title"},
		{"read", "get text body"},
		{"fill -q '#b-name' Noor", "fill '#b-name' Noor"},
		{"press -q ArrowLeft", "press ArrowLeft"},
		{"click -q '#b-add'", "click '#b-add'"},
		{"screenshot --out shot.png", "screenshot shot.png"},
		{"goto -q " + small.url, "open " + small.url},
	} {
		b.compare(strings.Replace(each.ours, small.url, "URL", 1), small, b.tabwire.job(each.ours), b.agent.job(each.theirs))
	}
}

// measureOverhead notes the least time that any command could take, and tabwire's peak memory.
func (b *bench) measureOverhead() {
	small := b.small()
	b.tabwire.visit(&small)
	floor := &tool{bench: b, argv: []string{b.build("./e2e/bench/floor")}, dir: b.tabwire.dir, patience: longestCommand}
	b.note(small.result("A bare Go program that dials and evaluates once", ms(b.race(floor.job(b.tabwire.browser.Tab(b, small.url).Socket))[0]), ""))
	for _, each := range []page{small, b.large()} {
		b.tabwire.visit(&each)
		for _, line := range []string{"click '#b-add'", "snapshot --all"} {
			_, state := b.tabwire.run(line)
			peak := each.result(line, peakMegabytes(state), "")
			peak.unit = "MB"
			b.note(peak)
		}
	}
}

// fillsAndClicks returns that many actions as a batch's command line, and as the steps of a playbook.
func fillsAndClicks(count int) (batch string, steps []string) {
	lines := []string{"batch"}
	for n := range count / 2 {
		lines = append(lines, fmt.Sprintf("fill '#b-name' guest%d", n), "click '#b-add'")
		steps = append(steps, fmt.Sprintf("{action: fill, selector: '#b-name', value: guest%d}", n), "{action: click, selector: '#b-add'}")
	}
	return shellquote.Join(lines...), steps
}

func (b *bench) compareBatches() {
	batch, steps := fillsAndClicks(100)
	b.tabwire.writePlaybook(steps)
	for _, each := range []page{b.small(), b.large()} {
		b.tabwire.visit(&each)
		b.agent.visit(&each)
		took := b.race(b.tabwire.job(batch), b.tabwire.job(replayPlaybook), b.agent.job(batch))
		b.note(each.result("Batch of 100", ms(took[0]), ms(took[2])))
		b.note(each.result("Playbook of 100", ms(took[1]), ms(took[2])))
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
	tabwire.visit(new(b.small()))
	const evaluate = "eval document.title"
	for n := range tabs {
		url := b.site.Page(fmt.Sprintf("tab%d.html", n), fmt.Sprintf("<title>Tab %d</title>", n))
		tabwire.browser.OpenTab(b, url)
		agent.browser.OpenTab(b, url)
	}
	// A daemon that is ending slows whatever runs next, so the peer has a race of its own.
	ours, peer := b.race(tabwire.job(evaluate))[0], b.race(agent.job(evaluate), agent.job("close"))[0]
	b.note(page{}.result("First command, 60 tabs open", ms(ours), ms(peer)))
	tabwire.browser.Kill()
	agent.end()
}
