//go:build stress && linux

package stress

import (
	"slices"
	"syscall"
	"testing"
	"time"

	"tabwire/e2e/harness"
)

// A command has a second after its deadline to say where things stand. The other is for starting on a busy machine.
const lateness = 2 * time.Second

// timed starts a command under the deadline of a fault.
func (tw tool) timed(args ...string) *running {
	return tw.start(append([]string{"--timeout", deadline.String()}, args...)...)
}

// expectInTime is expect for a timed command.
func (o outcome) expectInTime(t *testing.T, codes ...string) {
	t.Helper()
	o.expect(t, codes...)
	if o.took > *deadline+lateness {
		t.Errorf("too late: %v", o)
	}
}

func awaitNote(t *testing.T, site *harness.Site, note string) {
	t.Helper()
	harness.Eventually(t, "the note "+note, func() bool { return slices.Contains(site.Notes(), note) })
}

// recovers checks that goto gives a tab in which a click lands.
func (tw tool) recovers(site *harness.Site) {
	tw.t.Helper()
	tw.must("goto", site.URL+"/victim")
	site.TakeNotes()
	tw.must("click", "#go")
	if notes := site.TakeNotes(); !slices.Equal(notes, []string{"clicked"}) {
		tw.t.Errorf("after goto, a click gave %q", notes)
	}
}

// A meeting is a command that a fault strikes before it starts, or once it is held.
type meeting struct {
	name string
	args []string
	held bool
}

func meetings() []meeting {
	return []meeting{
		{"before click", []string{"click", "#go"}, false},
		{"during click", []string{"click", "#hold"}, true},
		{"during eval", []string{"eval", "hold()"}, true},
	}
}

func (m meeting) run(tw tool, site *harness.Site, strike func()) outcome {
	site.TakeNotes()
	if !m.held {
		strike()
	}
	command := tw.timed(m.args...)
	if m.held {
		awaitNote(tw.t, site, "held")
		strike()
	}
	ended := command.wait()
	if landed := slices.Contains(site.Notes(), "clicked"); !m.held && landed != (ended.exit == 0) {
		tw.t.Errorf("landed is %v: %v", landed, ended)
	}
	tw.t.Logf("%s (exit %d) after %v", ended.code(), ended.exit, ended.took.Round(10*time.Millisecond))
	return ended
}

func TestTabFaults(t *testing.T) {
	browser := ownBrowser(t, true, "--load-extension="+harness.Root()+"/e2e/stress/testdata/discarder")
	site, tw := fixtures(t), newTool(t, browser)
	var extension harness.Tab
	harness.Eventually(t, "the extension's page", func() bool {
		extension = browser.OpenTab(t, "chrome://newtab")
		return extension.Eval(t, "Boolean(chrome.tabs)").Bool()
	})
	tw.must("-s", "bystander", "goto", site.URL+"/tally")
	bystander, clicks := browser.Tab(t, "/tally"), 0

	faults := []struct {
		name   string
		strike func(*testing.T, harness.Tab)
		codes  []string // for each meeting
	}{
		{"endless loop", func(t *testing.T, tab harness.Tab) {
			tab.Eval(t, "spin()")
			awaitNote(t, site, "spinning")
		}, []string{"no_answer", "no_answer", "no_answer"}},
		{"crashed", func(_ *testing.T, tab harness.Tab) {
			_, _ = harness.Call(tab.Socket, "Page.navigate", map[string]any{"url": "chrome://crash"}) // It may die before it answers.
		}, []string{"tab_crashed", "tab_crashed", "tab_crashed"}},
		{"frozen", func(t *testing.T, tab harness.Tab) {
			call(t, tab.Socket, "Page.setWebLifecycleState", map[string]any{"state": "frozen"})
		}, []string{"ok", "ok", "timeout"}},
		{"discarded", func(t *testing.T, _ harness.Tab) {
			if !extension.Eval(t, `chrome.tabs.query({title: "Victim", discarded: false}).then(([tab]) => chrome.tabs.discard(tab.id)).then((tab) => tab.discarded)`).Bool() {
				t.Fatal("the tab was not discarded")
			}
		}, []string{"tab_closed", "ok", "tab_closed"}},
		{"closed", func(t *testing.T, tab harness.Tab) { browser.CloseTab(t, tab) }, []string{"tab_closed", "ok", "tab_closed"}},
	}
	for _, fault := range faults {
		for i, meeting := range meetings() {
			t.Run(fault.name+" "+meeting.name, func(t *testing.T) {
				tw := tw.in(t)
				tw.must("new", site.URL+"/victim")
				defer tw.try("close", "--tab")
				victim := browser.Tab(t, tw.must("status").Get("id").Str)
				meeting.run(tw, site, func() { fault.strike(t, victim) }).expectInTime(t, fault.codes[i])

				tw.must("-s", "bystander", "click", "#add")
				if clicks++; len(seenBy(t, bystander)) != clicks {
					t.Errorf("the other tab saw %q after %d clicks", seenBy(t, bystander), clicks)
				}
				tw.recovers(site)
			})
		}
	}
}

func TestBrowserKilled(t *testing.T) {
	site, tw := fixtures(t), newTool(t, nil)
	tw.recovers(site)
	for _, meeting := range meetings() {
		t.Run(meeting.name, func(t *testing.T) {
			tw := tw.in(t)
			pid := int(tw.must("launch").Get("pid").Int())
			if pid <= 1 {
				t.Fatal("launch names no process")
			}
			meeting.run(tw, site, func() { check(t, syscall.Kill(pid, syscall.SIGKILL)) }).expectInTime(t, "disconnected", "no_browser")
			tw.recovers(site)
		})
	}
}

func TestNavigationDuringSnapshot(t *testing.T) {
	browser, site := ownBrowser(t, false), fixtures(t)
	tw := newTool(t, browser)
	tw.must("goto", site.URL+"/victim")
	call(t, browser.Tab(t, "/victim").Socket, "Page.navigate", map[string]any{"url": site.URL + "/restless?0"})
	owners, documents, codes := map[string]string{}, map[string]bool{}, map[string]int{}
	for range *actions / 2 {
		ended := tw.timed("snapshot", "--all").wait()
		ended.expectInTime(t, "ok", "page_replaced")
		codes[ended.code()]++
		title := ended.Get("data.title").Str
		documents[title] = true
		for _, element := range ended.Get("data.elements").Array() {
			ref, name := element.Get("ref").Str, element.Get("name").Str
			if owner, known := owners[ref]; name != title || (known && owner != title) {
				t.Fatalf("the snapshot of %q has %s %q; that ref was of %q", title, ref, name, owner)
			}
			owners[ref] = title
		}
	}
	if len(documents) < 2 || len(owners) == 0 {
		t.Errorf("the snapshots saw %d documents and %d refs", len(documents), len(owners))
	}
	tw.recovers(site)
	t.Log(codes, "over", len(documents), "documents")
}
