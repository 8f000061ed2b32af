package scenario

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"tabwire/cdp/chrome"
	"tabwire/e2e/harness"
	"tabwire/internal/home"
)

func switchBrowser(ts *testscript.TestScript, args []string) {
	world := worldOf(ts)
	switch args[0] {
	case "headed":
		world.Browser = harness.Headed(harnessT(ts))
		ts.Setenv("TABWIRE_CDP", world.Browser.URL())
		if everyScenarioShares() {
			runShare(ts, []string{"--all"})
		}
	case "managed":
		world.Browser = nil
		ts.Setenv("TABWIRE_CDP", "")
	case "kill":
		world.Browser.Kill()
	default:
		ts.Fatalf("usage: browser headed|managed|kill")
	}
}

func useDisplay(ts *testscript.TestScript, _ []string) {
	ts.Setenv("DISPLAY", harness.Display(harnessT(ts)))
}

// browserOf returns the browser that tabwire drives in this scenario, managed or not.
func browserOf(ts *testscript.TestScript) *harness.Browser {
	if browser := worldOf(ts).Browser; browser != nil {
		return browser
	}
	name := cmp.Or(ts.Getenv("TABWIRE_PROFILE"), chrome.DefaultProfile)
	inst, recorded, err := chrome.Profile{Home: home.Dir(ts.Getenv("TABWIRE_HOME")), Name: name}.Recorded()
	if !recorded {
		ts.Fatalf("no managed browser has been started: %v", err)
	}
	return &harness.Browser{Port: inst.Port, PID: inst.PID, Socket: inst.SocketURL()}
}

// pickTab takes a leading "-m TEXT" from the arguments.
func pickTab(ts *testscript.TestScript, args []string) (tab harness.Tab, rest []string) {
	text := ""
	if len(args) >= 2 && args[0] == "-m" {
		text, args = args[1], args[2:]
	}
	return browserOf(ts).Tab(harnessT(ts), text), args
}

func openUserTab(ts *testscript.TestScript, args []string) {
	ts.Setenv("TAB", browserOf(ts).OpenTab(harnessT(ts), args[0]).ID)
}

func hide(ts *testscript.TestScript, _ []string) {
	ts.Setenv("FRONT", browserOf(ts).OpenTab(harnessT(ts), "about:blank").ID)
}

func closeTab(ts *testscript.TestScript, args []string) {
	tab, _ := pickTab(ts, args)
	browserOf(ts).CloseTab(harnessT(ts), tab)
}

func printTabs(ts *testscript.TestScript, _ []string) {
	var lines []string
	for _, tab := range browserOf(ts).Tabs(harnessT(ts)) {
		lines = append(lines, tab.ID+" "+tab.URL)
	}
	printLines(ts, lines...)
}

func pageEval(ts *testscript.TestScript, args []string) {
	tab, script := pickTab(ts, args)
	printLines(ts, tab.Eval(harnessT(ts), strings.Join(script, " ")).String())
}

func pageAwait(ts *testscript.TestScript, args []string) {
	tab, words := pickTab(ts, args)
	script := strings.Join(words, " ")
	harness.Eventually(harnessT(ts), script, func() bool { return tab.Eval(harnessT(ts), script).Bool() })
}

func callProtocol(ts *testscript.TestScript, args []string) {
	socket := browserOf(ts).Socket
	if args[0] == "-m" {
		var tab harness.Tab
		tab, args = pickTab(ts, args)
		socket = tab.Socket
	}
	var params map[string]any
	if len(args) > 1 {
		ts.Check(json.Unmarshal([]byte(args[1]), &params))
	}
	reply, err := harness.Call(socket, args[0], params)
	ts.Check(err)
	printLines(ts, reply.Raw)
}
