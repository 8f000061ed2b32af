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

// verbCase is one verb as a command line, as the keys of a playbook step, and in each peer's words.
type verbCase struct{ line, step, agent, playwright string }

// A peer has the very same command line, or no such verb.
const same, lacks = "", "-"

func verbCases() []verbCase {
	return []verbCase{
		{"snapshot", "", "snapshot -i", same},
		{"status", "", "get title", "eval document.title"},
		{"list", "", "tab list", "tab-list"},
		{"eval document.title", "js: document.title", same, same},
		{"read", "", "get text body", "eval document.body.innerText"},
		{"extract '#b-table'", "selector: '#b-table'", lacks, lacks},
		{"query '#panel input'", "selector: '#panel input'", lacks, lacks},
		{"count a", "selector: a", "get count a", lacks},
		{"value '#b-name'", "selector: '#b-name'", "get value '#b-name'", lacks},
		{"attr '#b-link' href", "selector: '#b-link', name: href", "get attr '#b-link' href", lacks},
		{"html '#panel'", "selector: '#panel'", "get html '#panel'", lacks},
		{"is visible '#b-add'", "state: visible, selector: '#b-add'", same, lacks},
		{"assert '#b-add' --text add", "selector: '#b-add', text: add", lacks, lacks},
		{"wait '#b-add'", "selector: '#b-add'", same, lacks},
		{"click '#b-add'", "selector: '#b-add'", same, same},
		{"click 'text=Bench add'", "selector: text=Bench add", "find text 'Bench add' click", same},
		{"dblclick '#b-add'", "selector: '#b-add'", same, same},
		{"hover '#b-add'", "selector: '#b-add'", same, same},
		{"mouse move 20,20", "event: move, at: ['20,20']", "mouse move 20 20", "mousemove 20 20"},
		{"focus '#b-name'", "selector: '#b-name'", same, lacks},
		{"fill '#b-name' Noor", "selector: '#b-name', value: Noor", same, same},
		{"type '#b-name' Noor", "selector: '#b-name', value: Noor", same, "type Noor"},
		{"press ArrowLeft", "key: ArrowLeft", same, same},
		{"check '#b-gift'", "selector: '#b-gift'", same, same},
		{"select '#b-size' L", "selector: '#b-size', value: L", same, same},
		{"form 'Bench name=Ines' 'Bench size=S'", "fields: ['Bench name=Ines', 'Bench size=S']", lacks, lacks},
		{"scroll down 10", "selector: down, pixels: 10", same, "mousewheel 0 10"},
		{"screenshot --out shot.png", "out: shot.png", "screenshot shot.png", "screenshot --filename=shot.png"},
		{"fetch /_/ok", "url: /_/ok", lacks, lacks},
		{"network", "", "network requests", "requests"},
		{"console", "", same, same},
		{"cookies list", "", "cookies get", "cookie-list"},
		{"storage list", "", "storage local", "localstorage-list"},
		{"upload '#b-file' note.txt", "selector: '#b-file', file: [note.txt]", same, lacks},
		{"download '#b-link'", "selector: '#b-link'", "download '#b-link' ok.txt", lacks},
		// agent-browser can stop answering after a drag, and a reload takes the panel away.
		{"drag '#b-card' '#b-zone'", "selector: '#b-card', to: '#b-zone'", same, same},
		{"reload", "", same, same},
	}
}

// compareVerbs times each verb that works on a page through each interface, on a small page and a large one.
func (b *bench) compareVerbs() {
	b.runs = min(b.runs, 5)
	for _, each := range []page{b.small(), b.large()} {
		agent, playwright := b.startAgentBrowser(), b.startPlaywright()
		for _, tool := range []*tool{b.tabwire, agent, playwright} {
			tool.visit(each)
			tool.write("note.txt", "A note")
		}
		header("Each verb on "+each.name+" (ms)", "Command", "Alone", "In a batch", "In a playbook", "agent-browser", "playwright-cli")
		for _, verb := range verbCases() {
			took := b.timeInterfaces(verb)
			row("`"+verb.line+"`", ms(took[0]), ms(took[1]/repeats), ms(took[2]/repeats),
				agent.timePeer(cmp.Or(verb.agent, verb.line)), playwright.timePeer(cmp.Or(verb.playwright, verb.line)))
		}
		fmt.Println()
		agent.end()
		playwright.end()
	}
}

func (b *bench) timeInterfaces(verb verbCase) []float64 {
	action, _, _ := strings.Cut(verb.line, " ")
	if strings.HasSuffix(verb.line, " list") {
		action = verb.line
	}
	b.tabwire.writePlaybook(slices.Repeat([]string{"{action: " + action + ", " + verb.step + "}"}, repeats))
	batch := "batch " + shellquote.Join(slices.Repeat([]string{verb.line}, repeats)...)
	return b.race(b.tabwire.job(verb.line), b.tabwire.job(batch), b.tabwire.job(replayPlaybook))
}

// timePeer is a table's cell. A peer's failure is a result, and does not end the benchmark.
func (t *tool) timePeer(line string) string {
	if line == lacks {
		return ""
	}
	var failure error
	took := t.bench.race(func() {
		if failure == nil {
			_, _, failure = t.try(line)
		}
	})
	if failure != nil {
		return "failed"
	}
	return ms(took[0])
}
