package main

// verbCase is one verb as a command line, as the keys of a playbook step, and in each peer's words.
// A verb that cannot be repeated alone comes with those that undo it, after a separator in each field.
type verbCase struct{ line, step, agent, playwright string }

const separator = "; "

// A peer has the very same command line, or no such verb. Our own step may be lacking too.
const same, lacks = "", "-"

// pageCases are the verbs whose time may depend on the page.
func pageCases() []verbCase {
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
		{"uncheck '#b-gift'", "selector: '#b-gift'", same, same},
		{"select '#b-size' L", "selector: '#b-size', value: L", same, same},
		{"form 'Bench name=Ines' 'Bench size=S'", "fields: ['Bench name=Ines', 'Bench size=S']", lacks, lacks},
		{"scroll down 10", "selector: down, pixels: 10", same, "mousewheel 0 10"},
		{"dismiss --if-any", "if_any: true", lacks, lacks},
		{"screenshot --out shot.png", "out: shot.png", "screenshot shot.png", "screenshot --filename=shot.png"},
		{"screenshot '#b-table' --out base.png; screenshot '#b-table' --compare base.png", "selector: '#b-table', out: base.png; selector: '#b-table', compare: base.png", lacks, lacks},
		{"styles '#b-add' color", "selector: '#b-add', property: [color]", "get styles '#b-add'", lacks},
		{"audit --only broken_image", "only: [broken_image]", lacks, lacks}, // A finding would fail it.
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

// pagedList always has a next page.
const pagedList = `<!doctype html><title>List</title><ul><li>Mug<li>Jam</ul><a rel="next">Next</a><button onclick="window.open('form.html')">Open</button><button>Log out</button>
<script>document.querySelector("a").href = "?" + (Number(location.search.slice(1)) + 1); document.cookie = "user=ann"
document.modelContext?.registerTool({ name: "total", description: "Counts the items", execute: () => 2 })</script>`

// otherCases are the rest, but for those that wait for a person or only wrap others. Each may need what an earlier one left.
func otherCases() []verbCase {
	return []verbCase{
		{"audit", "", lacks, lacks},
		{"next", "", "click a[rel]", "click a[rel]"},
		{"back; forward", "; ", same, "go-back; go-forward"},
		{"pdf --out page.pdf", "out: page.pdf", "pdf page.pdf", "pdf --filename=page.pdf"},
		{"dialog accept; eval confirm()", "answer: accept; js: confirm()", lacks, lacks},
		{"state save bench", "name: bench", "state save bench.json", "state-save bench.json"},
		{"state load bench", "name: bench", "state load bench.json", "state-load bench.json"},
		{"auth check", "", lacks, lacks},
		{"auth form", "", lacks, lacks},
		{"state list", "", same, lacks},
		{"state info bench", "name: bench", lacks, lacks},
		{"TABWIRE_PASSPHRASE=a state export bench out; TABWIRE_PASSPHRASE=a state import copy out; state delete copy", lacks, lacks, lacks},
		{"cookies set k v; cookies get k; cookies delete k", "name: k, value: v; name: k; name: k", lacks, "cookie-set k v; cookie-get k; cookie-delete k"},
		{"cookies clear", "", same, "cookie-clear"},
		{"storage set k v; storage get k; storage delete k", "key: k, value: v; key: k; key: k", lacks, "localstorage-set k v; localstorage-get k; localstorage-delete k"},
		{"storage clear", "", "storage local clear", "localstorage-clear"},
		{"emulate --color-scheme dark; emulate --reset", "color_scheme: dark; reset: true", "set media dark; set media light", "set-color-scheme dark; clear-color-scheme"},
		{"new -s other; close -s other --tab", "session: other; session: other, tab: true", "tab new; tab close", "tab-new; tab-close"},
		{"click text=Open; follow popup; close -s popup --tab", "selector: text=Open; name: popup; session: popup, tab: true", lacks, lacks},
		{"bind -m list.html", lacks, lacks, lacks},
		{"clipboard set Noor; clipboard get", "value: Noor; ", "clipboard write Noor; clipboard read", lacks},
		{"tools list", "", "webmcp list", lacks},
		{"tools call total", "name: total", "webmcp invoke total", lacks},
		{"show", "", lacks, lacks},
		{"pause; resume", lacks, lacks, lacks},
		{"devtools", "", lacks, lacks},
		{"doctor", "", lacks, lacks},
		{"actions", "", lacks, lacks},
		{"record start; reload; record status; record stop --force --out made.yaml", lacks, lacks, lacks},
		{"playbook generate", "", lacks, lacks},
		{"playbook list", "", lacks, lacks},
		{"playbook show login", "playbook: login", lacks, lacks},
		{"playbook validate login", "playbook: login", lacks, lacks},
		{"playbook schema", "", lacks, lacks},
		{"help", "", "--help", "--help"},
		{"skill", "", lacks, lacks},
		{"completion bash", "shell: bash", lacks, lacks},
		{"version", "", "--version", "--version"},
	}
}
