package e2e

import (
	"context"
	"strings"
	"testing"
	"time"

	"tabwire/e2e/harness"
)

const swappingApp = `<!doctype html><button onclick="swap()">Swap</button><label for=query>Search</label><main></main><script>
	let turn = 0;
	const swap = () => {
		const rows = Array.from({length: 100}, (_, i) => '<li role=listitem tabindex=0><label>Row ' + turn + '-' + i + ' <input></label><x-tag></x-tag>');
		document.querySelector('main').innerHTML = '<ol>' + rows.join('') + '</ol><input id=query><select><option>A<option>B</select>';
		document.querySelector('x-tag').attachShadow({mode: 'open'}).innerHTML = '<b>' + turn++ + '</b>';
	};
	swap();
</script>`

func TestTheScriptHoldsNoNodeThatThePageDropped(t *testing.T) {
	browser := harness.Headless(t)
	cli := harness.NewCLI(t, browser)
	cli.Run("goto", harness.NewSite(t, "").Page("app.html", swappingApp))
	tab := browser.Tab(t, "app.html")
	// More swaps than the script keeps following is another way to let go.
	for _, swaps := range []string{"1", "6000"} {
		for _, line := range []string{"snapshot", "read --markdown", "extract", "fill #query tea", "select select B", "click button", "screenshot --out page.png"} {
			cli.Run(strings.Fields(line)...)
		}
		tab.Eval(t, `(async () => {
			const main = document.querySelector('main');
			window.dropped = [...main.querySelectorAll('*')].map((node) => new WeakRef(node));
			for (let i = 0; i < `+swaps+`; i++) await Promise.resolve(main.replaceChildren(document.createElement('p')));
		})()`)
		harness.Eventually(t, "the dropped nodes are collected", func() bool {
			_, _ = harness.Call(tab.Socket, "HeapProfiler.collectGarbage", nil)
			return tab.Eval(t, `dropped.every((node) => !node.deref())`).Bool()
		})
		if shown := cli.Run("click", "button"); !strings.Contains(shown, "textbox") {
			t.Errorf("after %s swaps the view says %q", swaps, shown)
		}
	}
}

func TestAnActionWaitsForAPersonWhoIsTyping(t *testing.T) {
	browser := harness.Headless(t)
	cli := harness.NewCLI(t, browser)
	site := harness.NewSite(t, "")
	site.Page("editor.html", `<textarea id=letter autofocus></textarea>`)
	for name, page := range map[string]string{
		"plain":  `<textarea id=letter autofocus></textarea><input>`,
		"framed": `<iframe src=editor.html onload="window.letter = contentWindow.letter"></iframe><input>`,
	} {
		tab := browser.OpenTab(t, site.Page(name+".html", page))
		tab.Eval(t, "letter.focus()")
		typed := 0
		press := func() {
			if _, err := harness.Call(tab.Socket, "Input.dispatchKeyEvent", map[string]any{"type": "keyDown", "key": "a", "text": "a"}); err == nil {
				typed++
			}
		}
		press()
		typing, stop := context.WithCancel(t.Context())
		stopped := make(chan struct{})
		go func() {
			for keys := time.Tick(100 * time.Millisecond); typing.Err() == nil; <-keys {
				press()
			}
			close(stopped)
		}()
		refused := cli.Try("fill", "input", "word", "-m", name+".html", "--timeout", "2s")
		cli.Run("read", "-m", name+".html")
		stop()
		<-stopped
		if refused.Exit != 4 || !strings.Contains(refused.Stderr, "a person is typing") {
			t.Errorf("%s: exit %d, %s", name, refused.Exit, refused.Stderr)
		}
		cli.Run("fill", "input", "word", "-m", name+".html", "--timeout", "20s")
		if got := tab.Eval(t, "letter.value + document.querySelector('input').value").Str; got != strings.Repeat("a", typed)+"word" {
			t.Errorf("%s: after %d keys the fields hold %q", name, typed, got)
		}
	}
}
