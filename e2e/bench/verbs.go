package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// In a batch or playbook a verb runs this often, and its time is the share of one run.
const repeats = 10

// compareVerbs times each verb that works on a page through each interface, on a small page and a large one.
func (b *bench) compareVerbs() {
	for _, each := range []page{b.small(), b.large()} {
		b.tabulate("Each verb on "+each.name, each, pageCases())
	}
}

func (b *bench) compareOtherVerbs() {
	b.tabulate("The other verbs", page{"List", b.site.Page("list.html", pagedList)}, otherCases())
}

func (b *bench) tabulate(title string, on page, cases []verbCase) {
	b.runs = min(b.runs, 5)
	agent, playwright := b.startAgentBrowser(), b.startPlaywright()
	defer agent.end()
	defer playwright.end()
	for _, tool := range []*tool{b.tabwire, agent, playwright} {
		tool.visit(on)
		tool.write("note.txt", "A note")
	}
	header(title+" (ms)", "Command", "Alone", "In a batch", "In a playbook", "agent-browser", "playwright-cli")
	for _, verb := range cases {
		alone, inBatch, inPlaybook := b.timeInterfaces(verb)
		row("`"+verb.line+"`", alone, inBatch, inPlaybook,
			agent.timePeer(cmp.Or(verb.agent, verb.line)), playwright.timePeer(cmp.Or(verb.playwright, verb.line)))
	}
	fmt.Println()
}

// timeInterfaces returns three cells of a table.
func (b *bench) timeInterfaces(verb verbCase) (alone, inBatch, inPlaybook string) {
	lines := strings.Split(verb.line, separator)
	if verb.step == lacks {
		return ms(b.race(b.tabwire.job(lines...))[0]), "", ""
	}
	steps := strings.Split(verb.step, separator)
	for i, line := range lines {
		words := strings.Fields(line)
		if slices.Contains([]string{"cookies", "storage", "state", "auth", "playbook"}, words[0]) {
			words[0] += " " + words[1]
		}
		steps[i] = "{action: " + words[0] + ", " + steps[i] + "}"
	}
	b.tabwire.writePlaybook(slices.Repeat(steps, repeats))
	batch := "batch " + shellquote.Join(slices.Repeat(lines, repeats)...)
	took := b.race(b.tabwire.job(lines...), b.tabwire.job(batch), b.tabwire.job(replayPlaybook))
	return ms(took[0]), ms(took[1] / repeats), ms(took[2] / repeats)
}

// timePeer is a table's cell. A peer's failure is a result, and does not end the benchmark.
func (t *tool) timePeer(lines string) string {
	if lines == lacks {
		return ""
	}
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
