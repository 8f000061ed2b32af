// Package playwright writes a playbook as a test for Playwright Test.
package playwright

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// Omission is a step that has no equal in the test.
type Omission struct {
	File   string `json:"file"`
	Step   string `json:"step"`
	Action string `json:"action"`
	Reason string `json:"reason"`
	// Fails says that the test fails there. One that only shows something to a person is just left out.
	Fails bool `json:"fails"`
}

func (o Omission) String() string {
	return fmt.Sprintf("step %s of %s (%s) was not converted: %s", o.Step, o.File, o.Action, o.Reason)
}

// Test is an exported playbook.
type Test struct {
	Code      string
	Omissions []Omission
	// Needs are the environment variables that a run must set.
	Needs []string
}

type exporter struct {
	Test
	books    []*playbooks.Playbook // the first is the test, and each other is a function
	book     *playbooks.Playbook   // the one being written
	helpers  map[string]bool
	settings []string // for test.use
	usesTabs bool
	touches  bool // whether a touch device is emulated
	acted    bool // whether a step so far has reached a page
}

// Export converts a playbook, and those that it invokes.
func Export(book *playbooks.Playbook) Test {
	x := &exporter{Test: Test{Omissions: []Omission{}, Needs: []string{}}, books: []*playbooks.Playbook{book}, helpers: map[string]bool{}}
	body := x.playbook(book, x.fromEnvironment)
	var functions []string
	for i := 1; i < len(x.books); i++ {
		invoked := x.playbook(x.books[i], x.fromCaller)
		head := fmt.Sprintf("const playbook%d = async (page, given) => {", i)
		functions = append(functions, comment(filepath.Base(x.books[i].Path)))
		functions = append(functions, block(head, append(invoked, "return "+outputsIn(x.books[i].Steps)+";"), "};")...)
	}
	start := []string{"test.setTimeout(0); // Each step has a time of its own.", "const site = " + x.call("watchSite", "context") + ";"}
	if x.helpers["watchPopups"] {
		start = append(start, "const nextPopup = watchPopups(context);")
	}
	if x.usesTabs {
		start = append(start, "const tabs = {};")
	}
	settings := append([]string{
		"actionTimeout: 5_000,", "navigationTimeout: 30_000,", `testIdAttribute: "data-testid,data-test-id,data-test,data-qa,data-cy",`,
	}, x.settings...)
	imports := "expect, test"
	if x.helpers["device"] {
		imports = "devices, " + imports
	}
	lines := []string{comment("Exported from " + filepath.Base(book.Path) + " by tabwire."), "import { " + imports + ` } from "@playwright/test";`, ""}
	lines = append(append(lines, block("test.use({", settings, "});")...), "")
	if book.Description != "" {
		lines = append(lines, comment(book.Description))
	}
	head := "test(" + literal(cmp.Or(book.Name, book.Stem())) + ", async ({ page, context }) => {"
	lines = append(lines, block(head, slices.Concat(start, functions, body, []string{"await site.settle();"}), "});")...)
	x.Code = strings.Join(append([]string{strings.Join(lines, "\n")}, x.helperCopies()...), "\n\n") + "\n"
	return x.Test
}

// playbook writes the variables and the steps. given says where an input comes from, and falls back on its default.
func (x *exporter) playbook(book *playbooks.Playbook, given func(name, fallback string) string) (lines []string) {
	x.book = book
	var inputs []string
	for _, name := range book.Inputs {
		if name != playbooks.BaseURLVar {
			inputs = append(inputs, property(name, given(name, x.defaultOf(name)))+",")
		}
	}
	lines = block("const vars = {", inputs, "};")
	base := `""`
	if book.BaseURL != nil {
		base = x.text(*book.BaseURL, vars.URL)
	}
	lines = append(lines, "vars.base_url = "+given(playbooks.BaseURLVar, base)+";")
	steps := x.steps(book.Steps, place{})
	if len(book.Finally) > 0 {
		steps = block("try {", append(steps, "await site.settle();"), "} finally {")
		steps = append(steps, block("", x.steps(book.Finally, place{}), "}")[1:]...)
	}
	return append(lines, steps...)
}

// defaultOf is "" for a variable that must be given.
func (x *exporter) defaultOf(name string) string {
	at := slices.IndexFunc(x.book.Vars, func(each playbooks.Var) bool { return each.Name == name })
	if at < 0 {
		return ""
	}
	declared := x.book.Vars[at]
	if variable, inEnvironment := strings.CutPrefix(declared.SecretRef, "env://"); inEnvironment {
		return x.need(variable)
	}
	switch {
	case declared.Required || declared.SecretRef != "":
		return ""
	case declared.Default == nil:
		return `""`
	}
	return x.value(declared.Default)
}

// fromEnvironment prefixes a variable's name, since user and path would else get the system's own USER and PATH.
func (x *exporter) fromEnvironment(name, fallback string) string {
	variable := "VAR_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
	if name == playbooks.BaseURLVar {
		variable = "BASE_URL"
	}
	if fallback == "" {
		return x.need(variable)
	}
	return member("process.env", variable) + " ?? " + fallback
}

func (x *exporter) fromCaller(name, fallback string) string {
	switch {
	case name == playbooks.BaseURLVar && fallback == `""`:
		return "given.base_url ?? given.inherited_base_url"
	case fallback == "":
		return member("given", name)
	}
	return member("given", name) + " ?? " + fallback
}

func (x *exporter) need(variable string) string {
	if !slices.Contains(x.Needs, variable) {
		x.Needs = append(x.Needs, variable)
	}
	return x.call("fromEnv", literal(variable))
}

// outputsIn writes an object with the output of each of these steps, and of those inside them.
func outputsIn(steps []*playbooks.Step) string {
	var properties []string
	for step := range (&playbooks.Playbook{Steps: steps}).AllSteps() {
		if output := property(step.Output, member("vars", step.Output)); step.Output != "" && !slices.Contains(properties, output) {
			properties = append(properties, output)
		}
	}
	return cmp.Or(object(properties...), "{}")
}

func block(head string, body []string, tail string) []string {
	if len(body) == 0 {
		return []string{head + tail}
	}
	lines := []string{head}
	for _, line := range body {
		lines = append(lines, "  "+line)
	}
	return append(lines, tail)
}
