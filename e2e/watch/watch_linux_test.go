package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tabwire/e2e/harness"
)

func awaitNote(t *testing.T, site *harness.Site, text string) {
	t.Helper()
	harness.Eventually(t, "the note "+text, func() bool { return slices.Contains(site.Notes(), text) })
}

// chooseFile answers the browser's own file chooser, whose button works only once it has looked the path up.
func (p *person) chooseFile(path string) {
	inChooser := func(args ...string) bool {
		return harness.Xdotool(p.browser.Display, append([]string{"search", "--onlyvisible", "--name", "^Open File", "windowfocus", "--sync"}, args...)...) == nil
	}
	harness.Eventually(p, "the file chooser", func() bool { return inChooser() })
	p.do("key", "ctrl+l", "type", path)
	// A key that is sent while the chooser is closing would reach the page, so each one first gets time to work.
	const toClose = 5 * time.Second
	var pressed time.Time
	harness.Eventually(p, "the file chooser to close", func() bool {
		if time.Since(pressed) < toClose {
			return !inChooser()
		}
		pressed = time.Now()
		return !inChooser("key", "--window", "0", "alt+o")
	})
}

func TestWhatAPersonDidReplays(t *testing.T) {
	site, p := harness.NewSite(t, "testdata"), newPerson(t)
	photo := filepath.Join(p.cli.Dir, "photo.txt")
	if err := os.WriteFile(photo, []byte("smile"), 0o600); err != nil {
		t.Fatal(err)
	}
	p.startWatch(site.URL+"/order.html", "--param", "who=Ada")
	p.fill("#who", "Adx")
	p.do("key", "BackSpace", "a", "Tab", "type", "hunter2-secret\tNo\nhurry\t")
	p.do("key", "Down", "Down")
	p.await(`size.value === "Large"`)
	p.click("#wrap")
	p.click("#attach")
	p.chooseFile(photo)
	p.awaitStep("upload")
	p.click("#send")
	p.awaitStep(`click .*Send.*Order placed`)
	p.point("#red span")
	p.click("#red button")
	// A dialog takes no key in its first moments, and the row none at all.
	harness.Eventually(t, "the dialog to be accepted", func() bool {
		p.do("key", "Return")
		return slices.Contains(site.Notes(), "removed red true")
	})
	p.point("#title")
	p.do("click", "--repeat", "2", "--delay", "20", "1")
	p.click("#pay")
	awaitNote(t, site, "paid")
	p.click("#help")
	p.awaitStep("click .*Help")
	p.tab = p.browser.Tab(t, "help.html")
	p.click("button")
	awaitNote(t, site, "helped")
	book, done := p.interrupt(), site.TakeNotes()

	const want = "navigate fill fill fill select check upload click assert hover click dblclick click click follow click"
	if steps(book) != want || strings.Contains(book+p.said(), "hunter2") || !strings.Contains(book, "text: Order placed") {
		t.Errorf("got the steps %s\nwant          %s", steps(book), want)
	}
	p.cli.Run("-s", "again", "replay", "book.yaml", "--var", "password=hunter2-secret", "--var", "who=Bob")
	if done[0] = strings.Replace(done[0], "Ada", "Bob", 1); !slices.Equal(site.Notes(), done) {
		t.Errorf("the person did %q, and the playbook %q", done, site.Notes())
	}
}

func TestNothingIsLost(t *testing.T) {
	site, p := harness.NewSite(t, "testdata"), newPerson(t)
	for i, each := range []struct {
		name       string
		end        func() string
		steps, has string
	}{
		{"Ctrl-C while typing", func() string {
			p.fill("input", "mug")
			p.await(`document.querySelector("input").value === "mug"`)
			return p.interrupt()
		}, "navigate fill", "value: mug"},
		{"a closed tab", func() string {
			p.fill("input", "cup")
			p.await(`document.querySelector("input").value === "cup"`)
			p.do("key", "ctrl+w")
			return p.playbook()
		}, "navigate fill", "value: cup"},
		{"a navigation at once", func() string {
			p.fill("input", "jug\n")
			awaitNote(t, site, "found ?q=jug")
			return p.interrupt()
		}, "navigate fill press assert assert", "url: /found.html"},
		{"the browser's own controls", func() string {
			p.click("button")
			p.awaitStep("click")
			p.do("key", "alt+Left")
			p.awaitStep("goto")
			p.fill("input", "pot")
			p.await(`document.querySelector("input").value === "pot"`)
			p.do("key", "ctrl+l")
			p.await("!document.hasFocus()")
			p.do("type", site.URL+"/found.html?q=typed\n")
			awaitNote(t, site, "found ?q=typed")
			return p.interrupt()
		}, "navigate click assert navigate fill navigate", "url: /found.html?q=typed"},
		{"secrets key by key", func() string {
			p.fill("#closed", "zqj")
			p.fill("#digit", "787")
			p.await(`document.querySelector("fieldset").lastChild.value`)
			p.do("key", "Escape")
			p.tab.Eval(t, `document.activeElement.blur(); onkeyup = (event) => document.title = event.key`)
			p.do("type", "zebra")
			p.await(`document.title === "a"`)
			return p.interrupt()
		}, "navigate fail fill press fail", "value: '{code}'"},
	} {
		p.startWatch(site.URL + "/search.html?" + string(rune('a'+i)))
		if book := each.end(); steps(book) != each.steps || !strings.Contains(book, each.has) || strings.Contains(book, "key: z") {
			t.Errorf("%s: got the steps %s, want %s with %s", each.name, steps(book), each.steps, each.has)
		}
	}
}

func TestARecordingThatIsCutShortIsKeptAndFails(t *testing.T) {
	site, p := harness.NewSite(t, "testdata"), newPerson(t)
	p.startWatch(site.URL + "/search.html")
	p.click("button")
	p.awaitStep("click")
	p.browser.Kill()
	exit := harness.ExitStatus(t, p.watch.Wait())
	book, err := os.ReadFile(filepath.Join(p.cli.Dir, "book.yaml"))
	if err != nil || exit != 4 || !strings.Contains(p.said(), "cut short") || !strings.HasPrefix(steps(string(book)), "navigate click") {
		t.Errorf("exit %d, %v, and the playbook:\n%s", exit, err, book)
	}
}

func TestClosingTheWindowEndsARecording(t *testing.T) {
	site, p := harness.NewSite(t, "testdata"), newPerson(t)
	p.startWatch(site.URL + "/search.html")
	p.fill("input", "cup")
	p.await(`document.querySelector("input").value === "cup"`)
	p.do("key", "ctrl+shift+w")
	if book := p.playbook(); steps(book) != "navigate fill" {
		t.Errorf("got the steps %s", steps(book))
	}
}
