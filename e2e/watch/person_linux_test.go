// Package watch tests record watch with a person's input, which here comes from xdotool through the X server.
package watch

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"tabwire/e2e/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

type person struct {
	*testing.T
	browser *harness.Browser
	cli     *harness.CLI
	tab     harness.Tab
	watch   *exec.Cmd

	mu     sync.Mutex
	output strings.Builder
}

func (p *person) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

func (p *person) said() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

func newPerson(t *testing.T) *person {
	browser := harness.StartBrowser(t, true)
	t.Cleanup(browser.Kill)
	return &person{T: t, browser: browser, cli: harness.NewCLI(t, browser)}
}

// startWatch returns once the page has loaded.
func (p *person) startWatch(url string, flags ...string) {
	p.output.Reset()
	p.watch = p.cli.Command(append([]string{"record", "watch", url, "--out", "book.yaml", "--force"}, flags...)...)
	p.watch.Stdout, p.watch.Stderr = p, p
	if err := p.watch.Start(); err != nil {
		p.Fatal(err)
	}
	watch := p.watch
	p.Cleanup(func() {
		if _ = watch.Process.Kill(); p.Failed() {
			p.Log(p.said())
		}
	})
	p.awaitStep("goto")
	p.tab = p.browser.Tab(p, url)
}

// awaitStep waits until the watch has looked at the page after an action, and that is its latest.
func (p *person) awaitStep(pattern string) {
	p.Helper()
	step := regexp.MustCompile(`(?m)^\d+ ` + pattern + `.*\n\z`)
	harness.Eventually(p, "the step "+pattern, func() bool { return step.MatchString(p.said()) })
}

// playbook waits for the watch to end by itself.
func (p *person) playbook() string {
	p.Helper()
	if exit := harness.ExitStatus(p, p.watch.Wait()); exit != 0 {
		p.Fatalf("exit %d", exit)
	}
	book, err := os.ReadFile(filepath.Join(p.cli.Dir, "book.yaml"))
	if err != nil {
		p.Fatal(err)
	}
	p.Log(string(book))
	return string(book)
}

func (p *person) interrupt() string {
	p.Helper()
	if err := p.watch.Process.Signal(os.Interrupt); err != nil {
		p.Fatal(err)
	}
	return p.playbook()
}

func (p *person) do(args ...string) {
	p.Helper()
	p.browser.Input(p, args...)
}

// await waits until a script in the tab gives true, also across a navigation.
func (p *person) await(script string) {
	p.Helper()
	harness.Eventually(p, script, func() bool {
		reply, _ := harness.Call(p.tab.Socket, "Runtime.evaluate", map[string]any{"expression": "Boolean(" + script + ")"})
		return reply.Get("result.value").Bool()
	})
}

// point rests the pointer on an element. The page's :hover says when the browser has drawn it there.
func (p *person) point(css string) {
	p.Helper()
	element := "document.querySelector(" + strconv.Quote(css) + ")"
	p.await(`document.readyState === "complete" && ` + element + "?.checkVisibility()")
	nudge := 0
	harness.Eventually(p, "the pointer to be on "+css, func() bool {
		nudge = 1 - nudge
		at := p.tab.Eval(p, `(() => {
			`+element+`.scrollIntoView({ block: "nearest" });
			const box = `+element+`.getBoundingClientRect(), edge = (outerWidth - innerWidth) / 2;
			return [screenX + edge + box.x + box.width / 2, screenY + outerHeight - innerHeight - edge + box.y + box.height / 2].map(Math.round);
		})()`).Array()
		p.do("mousemove", strconv.Itoa(int(at[0].Int())+nudge), at[1].Raw)
		return p.tab.Eval(p, element+`.matches(":hover")`).Bool()
	})
}

func (p *person) click(css string) {
	p.Helper()
	p.point(css)
	p.do("click", "1")
}

// fill clicks into a field, and types.
func (p *person) fill(css, text string) {
	p.Helper()
	p.click(css)
	p.await("document.hasFocus() && document.activeElement.matches(" + strconv.Quote(css) + ")")
	p.do("type", text)
}

// steps lists a playbook's actions.
func steps(book string) string {
	var actions []string
	for _, found := range regexp.MustCompile(`(?m)^  - action: (.*)$`).FindAllStringSubmatch(book, -1) {
		actions = append(actions, found[1])
	}
	return strings.Join(actions, " ")
}
