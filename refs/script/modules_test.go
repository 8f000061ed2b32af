package script_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tabwire/e2e/harness"
	"tabwire/refs/script"
)

func TestMain(m *testing.M) { harness.Main(m) }

func openTab(t *testing.T) harness.Tab {
	site := harness.NewSite(t, "")
	for _, folder := range []string{"/refs/", "/internal/"} {
		site.Handle(folder, http.FileServer(http.Dir(harness.Root())))
	}
	return harness.Headless(t).OpenTab(t, site.Page("blank.html", "<!doctype html><meta charset=utf-8><body>"))
}

// TestModules runs each *.test.js as the browser's own module, with no bundler between.
func TestModules(t *testing.T) {
	tab := openTab(t)
	files, _ := filepath.Glob("../js/*/*.test.js")
	if len(files) == 0 {
		t.Fatal("no test was found")
	}
	for _, file := range files {
		name := strings.TrimPrefix(filepath.ToSlash(file), "../js/")
		t.Run(strings.TrimSuffix(name, ".test.js"), func(t *testing.T) {
			ran := tab.Eval(t, fmt.Sprintf(`(async () => {
				const { counts, failures } = await import("/refs/js/testing/cases.js");
				counts.cases = 0;
				await import("/refs/js/%s");
				return { cases: counts.cases, failures: failures.splice(0) };
			})()`, name))
			for _, failure := range ran.Get("failures").Array() {
				t.Error(failure.Str)
			}
			if ran.Get("cases").Int() == 0 {
				t.Error("it has no case")
			}
		})
	}
}

func bundles() (names []string) {
	files, _ := filepath.Glob("dist/*.js")
	for _, file := range files {
		if name := strings.TrimSuffix(filepath.Base(file), ".js"); name != script.Core {
			names = append(names, name)
		}
	}
	return append([]string{script.Core}, names...)
}

func TestEachDeclaredOpIsInItsBundle(t *testing.T) {
	tab := openTab(t)
	declarations, err := os.ReadFile("../js/ops.d.ts")
	if err != nil {
		t.Fatal(err)
	}
	for _, bundle := range bundles() {
		var declared []string
		for _, match := range regexp.MustCompile(`(?m)^  "(`+bundle+`\.\w+)"`).FindAllSubmatch(declarations, -1) {
			declared = append(declared, string(match[1]))
		}
		tab.Eval(t, script.Bundle(bundle))
		// A bundle may bring the ops of another along.
		defined := tab.Eval(t, `globalThis[Symbol.for("tabwire")].opNames().filter((name) => name.startsWith("`+bundle+`.")).sort().join()`).Str
		if slices.Sort(declared); defined != strings.Join(declared, ",") {
			t.Fatalf("with %s, the script has\n%s\nand Go declares\n%s", bundle, defined, declared)
		}
	}
}

// A form's field can shadow any member of the form that the bundles use by its own name.
func TestMembersOfFormsAreAliased(t *testing.T) {
	// These are keys of the ops' JSON or members of plain objects. The script reads them from no element that may be a form.
	const neverOfAForm = "action autocomplete baseURI DOCUMENT_POSITION_FOLLOWING hidden id lang length name normalize reset role " +
		"onclick scroll setPointerCapture target title translate"
	var source strings.Builder
	for _, bundle := range bundles() {
		source.WriteString(script.Bundle(bundle))
	}
	members := openTab(t).Eval(t, `[EventTarget, Node, Element, HTMLElement, HTMLFormElement].flatMap((type) => Object.keys(type.prototype))`)
	var bare []string
	for _, member := range members.Array() {
		if !slices.Contains(strings.Fields(neverOfAForm), member.Str) && regexp.MustCompile(`[^.]\.`+member.Str+`[^\w"']`).MatchString(source.String()) {
			bare = append(bare, member.Str)
		}
	}
	if len(bare) > 0 {
		t.Errorf("add these to js/dom/aliases.txt: %s", strings.Join(bare, " "))
	}
}
