package redesign

import (
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tabwire/e2e/harness"
	"tabwire/refs"
)

// todoStep is a command with the selector that TodoMVC's template prescribes, which says in any build what is meant.
type todoStep struct {
	verb, target string
	rest         []string
}

const (
	newTodo = "input:is(#new-todo, .new-todo)"
	todoRow = ":is(#todo-list, .todo-list) li"
)

var todoFlow = []todoStep{
	{"fill", newTodo, []string{"Buy milk", "--submit"}},
	{"fill", newTodo, []string{"Walk the dog", "--submit"}},
	{"fill", newTodo, []string{"Pay rent", "--submit"}},
	{"fill", newTodo, []string{"Call Ada", "--submit"}},
	{"click", todoRow + `:has-text("Walk the dog") >> [type=checkbox]`, nil},
	{"hover", todoRow + `:has-text("Buy milk") >> label`, nil},
	{"click", todoRow + `:has-text("Buy milk") >> :is(.destroy, button)`, nil},
	{"dblclick", todoRow + `:has-text("Pay rent") >> label`, nil},
	{"fill", todoRow + " input:not([type=checkbox])", []string{"Pay the rent", "--submit"}},
	{"click", "#clear-completed, .clear-completed", nil},
	{"click", "#toggle-all, .toggle-all", nil},
}

// todoOutcome is what the flow leaves.
const todoOutcome = "Call Ada true,Pay the rent true"

func (s stage) todos() string {
	return s.tab.Eval(s, `(() => {
		const find = (root, css) => [...root.children].flatMap((each) => [...(each.matches(css) ? [each] : []), ...find(each, css), ...(each.shadowRoot instanceof ShadowRoot ? find(each.shadowRoot, css) : [])]);
		return find(document, "li").filter((row) => row.checkVisibility() && find(row, "[type=checkbox]").length)
			.map((row) => ["label", "[type=checkbox]"].map((css) => find(row, css)[0]))
			.map(([label, toggle]) => label.textContent.trim() + " " + toggle.checked).sort().join();
	})()`).Str
}

// todoBuilds lists the page of each build but React's. Every second one is unseen.
func todoBuilds(examples fs.FS) (pages []string) {
	folders, _ := fs.Glob(examples, "*")
	for i, folder := range slices.DeleteFunc(folders, func(name string) bool { return name == "react" }) {
		own, _ := fs.Glob(examples, folder+"/index.html")
		inner, _ := fs.Glob(examples, folder+"/*/index.html")
		if found := slices.Concat(own, inner); len(found) > 0 && (i%2 == 1) == *unseen {
			pages = append(pages, path.Dir(found[0])+"/")
		}
	}
	if !*all && !*unseen {
		return pages[:2]
	}
	return pages
}

// A flow is recorded by refs in React. In each other build, each of its elements is looked for, and the playbook is replayed.
func TestTodoMVCInOtherFrameworks(t *testing.T) {
	examples := os.DirFS(filepath.Join(harness.Package(t, "todomvc"), "examples"))
	// Each visit has an origin of its own, and so starts with no stored to-dos.
	serve := func(page string) string {
		site := harness.NewSite(t, "")
		site.Handle("/app/", http.StripPrefix("/app", http.FileServerFS(examples)))
		return site.URL + "/app/" + page
	}
	s := newStage(t, "about:blank")
	s.run("goto", serve("react/"))
	var recorded []*refs.Recall
	for _, step := range todoFlow {
		truth, err := s.find(step.target, nil)
		s.must(err)
		recorded = append(recorded, s.record(step.target))
		s.run(append([]string{step.verb, truth.Ref.String()}, step.rest...)...)
	}
	s.run("playbook", "generate", "--from", "2", "--out", "todo.yaml")
	book, err := os.ReadFile(filepath.Join(s.cli.Dir, "todo.yaml"))
	s.must(err)
	anywhere := strings.Replace(string(book), "url: /app/react/#/", "url: '{page}'", 1) + "vars: {page: /}\n"
	s.must(os.WriteFile(filepath.Join(s.cli.Dir, "todo.yaml"), []byte(anywhere), 0o600))

	var counts tally
	var working, replayed int
	for _, page := range todoBuilds(examples) {
		if s.try("goto", serve(page)).Exit != 0 || !s.followsFlow(nil, page, nil) {
			t.Logf("left out %s, in which the template's own selectors do not do the flow", page)
			continue
		}
		working++
		s.run("goto", serve(page))
		s.followsFlow(&counts, page, recorded)
		switch outcome := s.try("replay", "todo.yaml", "--var", "page="+serve(page)); {
		case outcome.Exit != 0:
			t.Logf("the playbook failed in %s: %s", page, outcome.Stderr)
		case s.todos() != todoOutcome:
			t.Errorf("WRONG: the playbook passed in %s, and left %s", page, s.todos())
		default:
			replayed++
		}
	}
	if t.Logf("%s; the playbook did its job in %d of %d builds", counts, replayed, working); counts.percent() < 90 || replayed*10 < working*9 {
		t.Error("that is less than 90%")
	}
}

// followsFlow does the flow by the template's selectors. Before each step it looks for the recorded element, if given.
func (s stage) followsFlow(counts *tally, page string, recorded []*refs.Recall) bool {
	for i, step := range todoFlow {
		if recorded != nil && (i == 0 || step.target != todoFlow[i-1].target) {
			s.run("wait", step.target, "--state", "attached")
			truth, err := s.find(step.target, nil)
			s.must(err)
			s.recall(counts, page, *recorded[i], truth, nil)
		}
		if outcome := s.try(append([]string{step.verb, step.target, "-q"}, step.rest...)...); outcome.Exit != 0 {
			s.Log(strings.Split(outcome.Stderr, "\n")[0])
			return false
		}
	}
	return s.todos() == todoOutcome
}
