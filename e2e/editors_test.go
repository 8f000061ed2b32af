package e2e

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"tabwire/e2e/harness"
)

// Scenario files cannot hold a line break in an argument, so the editors are driven from Go.
func TestEditorsHoldExactlyWhatWasFilled(t *testing.T) {
	var long strings.Builder
	for line := range 400 {
		fmt.Fprintf(&long, "  line %d\n", line)
	}
	texts := []string{"def f(x):\n    if x:\n\treturn \"a  b\" (\n\n  é 👩‍👩‍👧 日本語 <b>\n", "("}
	for page, editors := range map[string][]string{
		"ace":        {"editor"},
		"codemirror": {"six", "five"},
		"monaco":     {"modern", "classic"},
		"richtext":   {"prosemirror", "lexical", "quill"},
	} {
		t.Run(page, func(t *testing.T) {
			browser := harness.Headless(t)
			cli := harness.NewCLI(t, browser)
			cli.Run("goto", harness.NewSite(t, "").URL+"/widgets/"+page+".html", "--timeout", "3m") // Monaco is megabytes of script.
			tab := browser.Tab(t, page)
			expect := func(editor, want string) {
				t.Helper()
				if got := tab.Eval(t, "state()."+editor).Str; got != want {
					t.Errorf("%s holds %q, want %q", editor, got, want)
				}
			}
			for _, editor := range editors {
				target := cmp.Or(map[string]string{"quill": ".ql-editor"}[editor], "#"+editor)
				for _, text := range texts {
					cli.Run("fill", target, text)
					expect(editor, text)
				}
				cli.Run("fill", target, long.String())
				if page != "richtext" {
					checkWholeText(t, cli, target, long.String())
				}
				expect(editor, long.String())
				expect(editor, replacePassages(cli, target, long.String()))
				for _, text := range []string{"", long.String(), "", "[", "end"} {
					cli.Run("fill", target, text)
					expect(editor, text)
				}
			}
			cli.Run("type", "#"+editors[0], " 2\n3")
			expect(editors[0], "end 2\n3")
			if page != "richtext" {
				if refused := cli.Try("fill", "#locked", "new", "--timeout", "3s"); refused.Exit != 1 {
					t.Errorf("filling a read-only editor gave %+v", refused)
				}
				expect("locked", "old = 1\nolder = 2")
			}
		})
	}
}

// replacePassages returns what the editor should hold afterwards.
func replacePassages(cli *harness.CLI, target, text string) string {
	for _, edit := range [][2]string{{"  line 0\n  line 1\n", "first\n"}, {"ine 350\n  l", "👍\nl"}, {"399", "("}} {
		cli.Run("fill", target, edit[1], "--replace", edit[0])
		text = strings.Replace(text, edit[0], edit[1], 1)
	}
	return text
}

// checkWholeText reads a text of which a code editor has drawn only a part.
func checkWholeText(t *testing.T, cli *harness.CLI, target, text string) {
	t.Helper()
	if strings.TrimRight(cli.Run("value", target), "\n") != strings.TrimRight(text, "\n") {
		t.Errorf("value does not give the whole text of %s", target)
	}
	cli.Run("assert", target, "--value", text)
	if wrong := cli.Try("assert", target, "--value", strings.Replace(text, "line 200", "line 2oo", 1)); !strings.Contains(wrong.Stderr, "assertion_failed") {
		t.Errorf("asserting another text of %s gave exit %d", target, wrong.Exit)
	}
}

// Line by line, the browser would fire an event and lay the field out for each.
func TestManyLinesAreFilledAsOneInput(t *testing.T) {
	text := "\n" + strings.Repeat("  a <b> &amp;\tc  d \n\nplain\n", 500) + "end"
	browser := harness.Headless(t)
	cli := harness.NewCLI(t, browser)
	cli.Run("goto", harness.NewSite(t, "").Page("lines.html", `<!doctype html>
		<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'"><textarea>old</textarea>
		<div id=blocks contenteditable>old</div><div id=paragraphs contenteditable><p>old<p>text</div><div id=plain contenteditable=plaintext-only>old</div>
		<script>heard = []; for (const type of ["input", "change"]) addEventListener(type, (event) => heard.push(type + " " + event.isTrusted))</script>`))
	tab := browser.Tab(t, "lines.html")
	for target, events := range map[string]string{"textarea": "input true,change true", "#blocks": "input true", "#paragraphs": "input true", "#plain": "input true"} {
		if said := cli.Run("fill", target, text); strings.Contains(said, "reformatted") {
			t.Errorf("%s: %s", target, said)
		}
		if got := tab.Eval(t, "heard.splice(0).join()").Str; got != events {
			t.Errorf("%s fired %.80s, want %s", target, got, events)
		}
	}
	if got := tab.Eval(t, "document.querySelector('textarea').value").Str; got != text {
		t.Errorf("the textarea holds %.80q", got)
	}
	if tab.Eval(t, "document.querySelector('b') !== null").Bool() {
		t.Error("the text became markup")
	}
}
