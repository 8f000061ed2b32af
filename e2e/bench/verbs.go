package main

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
)

const (
	// In a batch or playbook a verb runs this often, and its time is the share of one run. One that is slow runs twice.
	repeats  = 10
	slowVerb = 100 // milliseconds
	verbRuns = 3
	// A peer that is silent for this long has failed.
	peerPatience = 10 * time.Second
)

// compareVerbs times each verb through each interface. Those that work on a page get a small one and a large one.
func (b *bench) compareVerbs() {
	defer func(runs int) { b.runs = runs }(b.runs)
	b.runs = min(b.runs, verbRuns)
	b.timeVerbs(b.small(), pageCases())
	b.timeVerbs(b.large(), pageCases())
	b.timeVerbs(page{name: "List", url: b.site.Page("list.html", pagedList)}, otherCases())
}

func (b *bench) timeVerbs(on page, cases []verbCase) {
	start := func(tool *tool) *tool {
		tool.visit(&on)
		tool.write("note.txt", "A note")
		return tool
	}
	tabwire, agent := start(b.startTabwire()), start(b.startAgentBrowser())
	defer tabwire.browser.Kill()
	defer agent.end()
	var playwright *tool
	if b.withPlaywright {
		playwright = start(b.startPlaywright())
		defer playwright.end()
	}
	for _, verb := range cases {
		timed := on.result(verb.line, "", "")
		timed.tabwire, timed.inBatch, timed.inPlaybook = tabwire.timeInterfaces(verb)
		timed.agent, timed.playwright = agent.timePeer(cmp.Or(verb.agent, verb.line)), playwright.timePeer(cmp.Or(verb.playwright, verb.line))
		b.note(timed)
	}
}

func (t *tool) timeInterfaces(verb verbCase) (alone, inBatch, inPlaybook string) {
	lines := strings.Split(verb.line, separator)
	once := t.bench.race(t.job(lines...))[0]
	if verb.step == lacks {
		return ms(once), "", ""
	}
	steps := strings.Split(verb.step, separator)
	for i, line := range lines {
		words := strings.Fields(line)
		if slices.Contains([]string{"cookies", "storage", "state", "auth", "playbook", "clipboard", "tools"}, words[0]) {
			words[0] += " " + words[1]
		}
		steps[i] = "{action: " + words[0] + ", " + steps[i] + "}"
	}
	count := repeats
	if once > slowVerb {
		count = 2
	}
	t.writePlaybook(slices.Repeat(steps, count))
	took := t.bench.race(t.job("batch "+shellquote.Join(slices.Repeat(lines, count)...)), t.job(replayPlaybook))
	return ms(once), ms(took[0] / float64(count)), ms(took[1] / float64(count))
}

// timePeer takes a peer's failure for a result, which does not end the benchmark.
func (t *tool) timePeer(lines string) string {
	if t == nil || lines == lacks {
		return ""
	}
	t.patience = peerPatience
	var failure error
	took := t.bench.race(func() {
		for line := range strings.SplitSeq(lines, separator) {
			if failure == nil {
				_, _, failure = t.try(line)
			}
		}
	})
	if failure != nil {
		return "failed"
	}
	return ms(took[0])
}
