package main

import (
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// In a batch or playbook a verb runs this often, and its time is the share of one run.
const repeats = 10

// verbCase is one verb as a command line, as the keys of a playbook step, and as agent-browser spells it.
type verbCase struct{ line, step, agent string }

func verbCases() []verbCase {
	return []verbCase{
		{"snapshot", "", "snapshot"},
		{"status", "", "get title"},
		{"list", "", "tab list"},
		{"eval document.title", "js: document.title", "eval document.title"},
		{"read", "", "get text body"},
		{"extract '#b-table'", "selector: '#b-table'", ""},
		{"query '#panel input'", "selector: '#panel input'", ""},
		{"count a", "selector: a", "get count a"},
		{"value '#b-name'", "selector: '#b-name'", "get value '#b-name'"},
		{"attr '#b-link' href", "selector: '#b-link', name: href", "get attr '#b-link' href"},
		{"html '#panel'", "selector: '#panel'", "get html '#panel'"},
		{"is visible '#b-add'", "state: visible, selector: '#b-add'", "is visible '#b-add'"},
		{"assert '#b-add' --text add", "selector: '#b-add', text: add", ""},
		{"wait '#b-add'", "selector: '#b-add'", "wait '#b-add'"},
		{"click '#b-add'", "selector: '#b-add'", "click '#b-add'"},
		{"click 'text=Bench add'", "selector: text=Bench add", "find text 'Bench add' click"},
		{"dblclick '#b-add'", "selector: '#b-add'", "dblclick '#b-add'"},
		{"hover '#b-add'", "selector: '#b-add'", "hover '#b-add'"},
		{"mouse move 20,20", "event: move, at: ['20,20']", "mouse move 20 20"},
		{"drag '#b-card' '#b-zone'", "selector: '#b-card', to: '#b-zone'", "drag '#b-card' '#b-zone'"},
		{"focus '#b-name'", "selector: '#b-name'", "focus '#b-name'"},
		{"fill '#b-name' Noor", "selector: '#b-name', value: Noor", "fill '#b-name' Noor"},
		{"type '#b-name' Noor", "selector: '#b-name', value: Noor", "type '#b-name' Noor"},
		{"press ArrowLeft", "key: ArrowLeft", "press ArrowLeft"},
		{"check '#b-gift'", "selector: '#b-gift'", "check '#b-gift'"},
		{"select '#b-size' L", "selector: '#b-size', value: L", "select '#b-size' L"},
		{"form 'Bench name=Ines' 'Bench size=S'", "fields: ['Bench name=Ines', 'Bench size=S']", ""},
		{"upload '#b-file' steps.yaml", "selector: '#b-file', file: [steps.yaml]", "upload '#b-file' steps.yaml"},
		{"download '#b-link'", "selector: '#b-link'", ""},
		{"scroll down 10", "selector: down, pixels: 10", "scroll down 10"},
		{"screenshot --out shot.png", "out: shot.png", "screenshot shot.png"},
		{"fetch /_/ok", "url: /_/ok", ""},
		{"network", "", "network requests"},
		{"console", "", "console"},
		{"cookies list", "", "cookies"},
		{"storage list", "", "storage local"},
		{"reload", "", "reload"},
	}
}

// timeEveryVerb times each verb that works on a page through each interface, on a small page and a large one.
func (b *bench) timeEveryVerb() {
	b.runs = min(b.runs, 5)
	cases := verbCases()
	rows := make([][]any, len(cases))
	for _, each := range []page{b.small(), b.large()} {
		b.tabwire.visit(each)
		b.agent.visit(each)
		for i, verb := range cases {
			rows[i] = append(rows[i], b.timeVerb(verb)...)
		}
	}
	header("Each verb, with its view: the small form, then "+b.large().name+" (ms)",
		"Command", "Alone", "In a batch", "In a playbook", "agent-browser", "Alone", "In a batch", "In a playbook", "agent-browser")
	for i, verb := range cases {
		row(append([]any{"`" + verb.line + "`"}, rows[i]...)...)
	}
}

func (b *bench) timeVerb(verb verbCase) []any {
	action, _, _ := strings.Cut(verb.line, " ")
	if strings.HasSuffix(verb.line, " list") {
		action = verb.line
	}
	b.tabwire.writePlaybook(slices.Repeat([]string{"{action: " + action + ", " + verb.step + "}"}, repeats))
	batch := "batch " + shellquote.Join(slices.Repeat([]string{verb.line}, repeats)...)
	jobs := []func(){b.tabwire.job(verb.line), b.tabwire.job(batch), b.tabwire.job(replayPlaybook)}
	if verb.agent != "" {
		jobs = append(jobs, b.agent.job(verb.agent))
	}
	took := b.race(jobs...)
	cells := []any{ms(took[0]), ms(took[1] / repeats), ms(took[2] / repeats), "none"}
	if verb.agent != "" {
		cells[3] = ms(took[3])
	}
	return cells
}
