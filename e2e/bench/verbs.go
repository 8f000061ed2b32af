package main

import (
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// In a batch or playbook a verb runs this often, and its time is the share of one run.
const repeats = 10

// verbCase is one verb as a command line, and as the keys of a playbook step.
type verbCase struct{ line, step string }

func verbCases() []verbCase {
	return []verbCase{
		{"snapshot", ""},
		{"status", ""},
		{"list", ""},
		{"eval document.title", "js: document.title"},
		{"read", ""},
		{"extract '#b-table'", "selector: '#b-table'"},
		{"query '#panel input'", "selector: '#panel input'"},
		{"count a", "selector: a"},
		{"value '#b-name'", "selector: '#b-name'"},
		{"attr '#b-link' href", "selector: '#b-link', name: href"},
		{"html '#panel'", "selector: '#panel'"},
		{"is visible '#b-add'", "state: visible, selector: '#b-add'"},
		{"assert '#b-add' --text add", "selector: '#b-add', text: add"},
		{"wait '#b-add'", "selector: '#b-add'"},
		{"click '#b-add'", "selector: '#b-add'"},
		{"click 'text=Bench add'", "selector: text=Bench add"},
		{"dblclick '#b-add'", "selector: '#b-add'"},
		{"hover '#b-add'", "selector: '#b-add'"},
		{"mouse move 20,20", "event: move, at: ['20,20']"},
		{"drag '#b-card' '#b-zone'", "selector: '#b-card', to: '#b-zone'"},
		{"focus '#b-name'", "selector: '#b-name'"},
		{"fill '#b-name' Noor", "selector: '#b-name', value: Noor"},
		{"type '#b-name' Noor", "selector: '#b-name', value: Noor"},
		{"press ArrowLeft", "key: ArrowLeft"},
		{"check '#b-gift'", "selector: '#b-gift'"},
		{"select '#b-size' L", "selector: '#b-size', value: L"},
		{"form 'Bench name=Ines' 'Bench size=S'", "fields: ['Bench name=Ines', 'Bench size=S']"},
		{"upload '#b-file' steps.yaml", "selector: '#b-file', file: [steps.yaml]"},
		{"download '#b-link'", "selector: '#b-link'"},
		{"scroll down 10", "selector: down, pixels: 10"},
		{"screenshot --out shot.png", "out: shot.png"},
		{"fetch /_/ok", "url: /_/ok"},
		{"network", ""},
		{"console", ""},
		{"cookies list", ""},
		{"storage list", ""},
		{"reload", ""},
	}
}

// timeEveryVerb times each verb that works on a page through each interface, on a small page and a large one.
func (b *bench) timeEveryVerb() {
	b.runs = min(b.runs, 5)
	cases := verbCases()
	rows := make([][]any, len(cases))
	for _, each := range []page{b.small(), b.large()} {
		b.tabwire.visit(each)
		for i, verb := range cases {
			rows[i] = append(rows[i], b.timeVerb(verb)...)
		}
	}
	header("Each verb, with its view: the small form, then "+b.large().name+" (ms)",
		"Command", "Alone", "In a batch", "In a playbook", "Alone", "In a batch", "In a playbook")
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
	took := b.race(b.tabwire.job(verb.line), b.tabwire.job(batch), b.tabwire.job(replayPlaybook))
	return []any{ms(took[0]), ms(took[1] / repeats), ms(took[2] / repeats)}
}
