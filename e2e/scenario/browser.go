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
	world := WorldOf(ts)
	switch args[0] {
	case "headed":
		world.Browser = harness.Headed(T(ts))
		ts.Setenv("TABWIRE_CDP", world.Browser.URL())
	case "managed":
		world.Browser = nil
		ts.Setenv("TABWIRE_CDP", "")
	case "kill":
		world.Browser.Kill()
	default:
		ts.Fatalf("usage: browser headed|managed|kill")
	}
}

func useDisplay(ts *testscript.TestScript, _ []string) { ts.Setenv("DISPLAY", harness.Display(T(ts))) }

// BrowserOf returns the browser that tabwire drives in this scenario, managed or not.
func BrowserOf(ts *testscript.TestScript) *harness.Browser {
	if browser := WorldOf(ts).Browser; browser != nil {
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
	return BrowserOf(ts).Tab(T(ts), text), args
}

func openUserTab(ts *testscript.TestScript, args []string) {
	ts.Setenv("TAB", BrowserOf(ts).OpenTab(T(ts), args[0]).ID)
}

func hide(ts *testscript.TestScript, _ []string) {
	ts.Setenv("FRONT", BrowserOf(ts).OpenTab(T(ts), "about:blank").ID)
}

func closeTab(ts *testscript.TestScript, args []string) {
	tab, _ := pickTab(ts, args)
	BrowserOf(ts).CloseTab(T(ts), tab)
}

func printTabs(ts *testscript.TestScript, _ []string) {
	var lines []string
	for _, tab := range BrowserOf(ts).Tabs(T(ts)) {
		lines = append(lines, tab.ID+" "+tab.URL)
	}
	printLines(ts, lines...)
}

func pageEval(ts *testscript.TestScript, args []string) {
	tab, script := pickTab(ts, args)
	printLines(ts, tab.Eval(T(ts), strings.Join(script, " ")).String())
}

func pageAwait(ts *testscript.TestScript, args []string) {
	tab, words := pickTab(ts, args)
	script := strings.Join(words, " ")
	harness.Eventually(T(ts), script, func() bool { return tab.Eval(T(ts), script).Bool() })
}

func callProtocol(ts *testscript.TestScript, args []string) {
	socket := BrowserOf(ts).Socket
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
