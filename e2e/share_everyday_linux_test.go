package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/rogpeppe/go-internal/testscript"

	"tabwire/e2e/harness"
	"tabwire/e2e/scenario"
)

// The letter reports all that is typed into it, and any moment at which it is not in front.
const letterPage = `<title>letter</title><textarea autofocus style="position:fixed; inset:0"></textarea><script>
	const tell = (what) => { const request = new XMLHttpRequest(); request.open("GET", "/typed?" + what, false); request.send() }
	oninput = (event) => tell(event.data)
	onblur = document.onvisibilitychange = () => tell("[lost]")
</script>`

// typist is a person who types with real X input into the tab in front.
type typist struct {
	mu            sync.Mutex
	sent, arrived string
}

func (p *typist) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.arrived += r.URL.RawQuery
}

func (p *typist) text() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.arrived
}

// TestShareInTheEverydayBrowser does the Gitea tasks by single commands, for one press of Allow, behind a person's back.
func TestShareInTheEverydayBrowser(t *testing.T) {
	t.Parallel()
	site, cli, person := harness.NewSite(t, ""), harness.NewCLI(t, nil), &typist{}
	site.Handle("/typed", person)
	config := filepath.Join(cli.Dir, "config")
	cli.Env = append(cli.Env, "XDG_CONFIG_HOME="+config, "HOME="+cli.Dir)
	everyday := harness.StartEveryday(t, filepath.Join(config, "chromium"))
	everyday.Visit(t, site.Page("shop.html", `<title>shop</title><a href="/_/ok" target="_blank">Terms</a> <a href="/logout">Log out</a>
		<script>if (location.search) { document.cookie = "session=abc"; localStorage.user = "ada" }</script>`)+"?login", "shop")
	everyday.Visit(t, site.Page("letter.html", letterPage), "letter")

	share := harness.StartShare(t, cli.Command("share", "-m", "shop.html"))
	share.Await(t, "press Allow")
	everyday.Allow(t, share.Ready)
	share.Await(t, "sharing 1 tab")
	typeOnce := func(key string) {
		everyday.Xdotool(t, "type", key)
		person.sent += key
	}
	awaitLetter := func() {
		harness.Eventually(t, "the letter to have the focus", func() bool {
			typeOnce("a")
			return strings.HasSuffix(person.text(), "a")
		})
		typeOnce("z")
		harness.Eventually(t, "the last key", func() bool { return strings.HasSuffix(person.text(), "z") })
	}
	everyday.Xdotool(t, "mousemove", "900", "700", "click", "1")
	awaitLetter()

	t.Run("tasks", func(t *testing.T) {
		before, done := person.text(), make(chan struct{})
		person.sent = ""
		var typing sync.WaitGroup
		typing.Go(func() {
			for n := 0; ; n++ {
				select {
				case <-done:
					return
				case <-time.After(150 * time.Millisecond):
					typeOnce(fmt.Sprint(n % 10))
				}
			}
		})
		t.Cleanup(func() {
			close(done)
			typing.Wait()
			typeOnce("z")
			harness.Eventually(t, "the last key", func() bool { return strings.HasSuffix(strings.TrimPrefix(person.text(), before), "z") })
			if got := strings.TrimPrefix(person.text(), before); got != person.sent {
				t.Errorf("the person typed %q, and the letter got %q", person.sent, got)
			}
			t.Logf("%d keys arrived during %d commands", len(person.sent), strings.Count(share.Output(), "\n")-3)
		})
		testscript.Run(t, testscript.Params{Files: []string{"scenarios/tasks/gitea.txtar"}, Cmds: singleCommands(), Setup: func(env *testscript.Env) error {
			err := scenario.Setup(env)
			env.Setenv("TABWIRE_HOME", cli.Home)
			env.Setenv("TABWIRE_CDP", "auto")
			return err
		}})
	})

	// A popup takes the front for a moment, and the person gets their tab back, although it is not shared.
	cli.Run("--cdp", "auto", "-m", "shop.html", "click", "text=Terms")
	awaitLetter()
	if listed := cli.Run("--cdp", "auto", "list"); strings.Contains(listed, "letter") || !strings.Contains(listed, "/_/ok") {
		t.Errorf("listed:\n%s", listed)
	}
	if got := cli.Run("--cdp", "auto", "-m", "shop.html", "fetch", "/_/cookies"); !strings.Contains(got, "abc") {
		t.Errorf("fetched %s", got)
	}

	// One login goes to a managed browser, through the share or for one approval without it.
	save := []string{"--cdp", "auto", "-m", "shop.html", "state", "save", "shop", "--check-url", site.URL + "/shop.html"}
	cli.Run(save...)
	if exit := share.Interrupt(t); exit != 0 || strings.Contains(share.Output(), "refused") {
		t.Errorf("share ended with %d:\n%s", exit, share.Output())
	}
	if said, exit := answerPrompt(t, cli.Command(save...), everyday.Allow); exit != 0 {
		t.Fatalf("exit %d:\n%s", exit, said)
	}
	cli.Run("-s", "copy", "state", "load", "shop")
	if got := cli.Run("-s", "copy", "eval", "localStorage.user + document.cookie.includes('session=abc')"); !strings.Contains(got, "adatrue") {
		t.Errorf("the managed browser has %s", got)
	}
}

// singleCommands is the scenarios' language, but that each step of a batch is a process.
func singleCommands() map[string]scenario.Command {
	commands := scenario.Commands()
	run := commands["tabwire"]
	commands["tabwire"] = func(ts *testscript.TestScript, negated bool, args []string) {
		at := slices.Index(args, "batch")
		if at < 0 {
			run(ts, negated, args)
			return
		}
		for _, step := range args[at+1:] {
			words, err := shellquote.Split(step)
			ts.Check(err)
			run(ts, negated, slices.Concat(args[:at], words))
		}
	}
	return commands
}
