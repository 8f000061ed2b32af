package record

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tabwire/playbooks"
	"tabwire/playbooks/draft"
)

// Source is what a playbook is generated from.
type Source struct {
	Catalog playbooks.Catalog
	Entries []Entry
	// Earlier are the entries before those, which say where a tab was and what a ref meant.
	Earlier []Entry
	// URL is where the first tab was, if that is known.
	URL string
	// Folder is where the playbook will be, from where it names those that it invokes.
	Folder string
	Params []Param
}

// tabState is what the steps so far have done to a tab.
type tabState struct {
	session  string // "" for the playbook's main tab
	url      string
	used     bool     // it has its session
	reached  bool     // the steps lead to the page that it shows
	outlined []string // the frames of that page whose outline a step has
}

type generator struct {
	Source
	book      draft.Playbook
	verbs     map[string]*playbooks.Verb // which are slow to describe
	tabs      map[string]*tabState
	sessions  int
	selectors map[string]string    // by tab and ref
	secrets   map[string]draft.Raw // by name and place
	outputs   map[string]int
	remarks   []string
}

// Generate writes a step for each entry that succeeded. Its remarks say which could not be written, or need a look.
func Generate(source Source) (book draft.Playbook, remarks []string) {
	g := &generator{
		Source: source, verbs: map[string]*playbooks.Verb{}, tabs: map[string]*tabState{},
		selectors: map[string]string{}, secrets: map[string]draft.Raw{}, outputs: map[string]int{},
	}
	for _, entry := range source.Earlier {
		g.remember(entry)
	}
	entries := joinSecretKeys(g.withTraits(source.Entries))
	for i, entry := range entries {
		// An armed answer is written on the step whose dialog took it.
		if entry.OK && !entry.Traits.Has(playbooks.ArmsDialog) {
			g.add(entry, entries[i+1:])
		} else if entry.moved() {
			g.tab(entry.Tab).reached = false
		}
		g.remember(entry)
	}
	g.book.Origins = slices.DeleteFunc(g.book.Origins, func(site string) bool { return site == g.book.BaseURL })
	return g.book, g.remarks
}

func (g *generator) tab(id string) *tabState {
	if g.tabs[id] == nil {
		g.tabs[id] = &tabState{}
	}
	return g.tabs[id]
}

func (g *generator) remember(entry Entry) {
	tab := g.tab(entry.Tab)
	tab.url = cmp.Or(entry.URL, entry.Page, tab.url)
	if entry.Ref != "" && entry.OK && entry.Lacks == "" {
		g.selectors[entry.Tab+entry.Ref] = entry.text("selector")
	}
}

// use gives a tab its session.
func (g *generator) use(id string) *tabState {
	tab := g.tab(id)
	if !tab.used && id != "" {
		if g.sessions++; g.sessions > 1 {
			tab.session = "tab_" + strconv.Itoa(g.sessions)
		} else {
			tab.url = cmp.Or(g.URL, tab.url)
		}
		tab.used = true
	}
	return tab
}

func (g *generator) describe(action string) *playbooks.Verb {
	if g.verbs[action] == nil {
		g.verbs[action] = playbooks.Describe(g.Catalog, action)
	}
	return g.verbs[action]
}

func (g *generator) withTraits(entries []Entry) []Entry {
	entries = slices.Clone(entries)
	for i, entry := range entries {
		if verb := g.describe(entry.Action); verb != nil {
			entries[i].Traits = verb.Traits
		}
	}
	return entries
}

func (g *generator) add(entry Entry, later []Entry) {
	if selector := g.selectors[entry.Tab+entry.Ref]; entry.text("selector") == entry.Ref && selector != "" {
		entry.Args = maps.Clone(entry.Args)
		entry.Args["selector"], entry.Lacks = selector, ""
	}
	verb := g.describe(entry.Action)
	if verb == nil {
		entry.Lacks = "there is no such action"
	}
	if entry.Lacks != "" {
		gap := entry.called() + " is left out: " + entry.Lacks
		g.remarks, g.book.Steps = append(g.remarks, gap), append(g.book.Steps, draft.Gap(gap))
		return
	}
	tab := g.use(entry.Tab)
	opens := entry.Traits.Has(playbooks.Opens) || entry.Action == playbooks.Invoke
	if address := cmp.Or(entry.Page, tab.url); !tab.reached && !opens && entry.Tab != "" && strings.Contains(address, "://") {
		masked := Entry{Action: "goto", Traits: playbooks.Opens, Args: map[string]any{"url": address}, Masked: map[string][]string{"url": namesIn(address)}}
		g.append(tab, g.step(masked, g.describe("goto"), tab))
	}
	tab.reached = true
	step, next, place := g.step(entry, verb, tab), nextDone(later), len(g.book.Steps)
	g.expectAnswers(&step, entry, next)
	if entry.Remark != "" {
		g.remark(&step, entry, entry.Remark)
	}
	g.append(tab, step)
	if entry.Fingerprint != nil {
		g.describeElement(entry, tab)
	}
	if entry.moved() || opens {
		tab.outlined = nil
	}
	g.followTabs(entry, tab, later)
	if !opens && !g.inferChecks(entry, tab, cmp.Or(entry.Page, tab.url), next) && entry.isSubmit(next) && !entry.Wrote && len(entry.Opened) == 0 {
		g.remark(&g.book.Steps[place], entry, "was seen to change nothing, so nothing checks it; add an assert")
	}
}

func (g *generator) append(tab *tabState, step draft.Step) {
	if tab.session != "" {
		step.Set("session", tab.session)
	}
	g.book.Steps = append(g.book.Steps, step)
}

// followTabs names the tab that an action opened, if a later one works in it.
func (g *generator) followTabs(entry Entry, opener *tabState, later []Entry) {
	if len(entry.Opened) == 0 {
		return
	}
	id := entry.Opened[len(entry.Opened)-1]
	if slices.ContainsFunc(later, func(next Entry) bool { return next.OK && next.Tab == id }) {
		opened := g.use(id)
		opened.reached = true
		g.append(opener, draft.NewStep("follow", "name", opened.session))
	}
}
