// Package scenario is the language of the testscript files in e2e/scenarios. docs/testing.md describes its commands.
package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/rogpeppe/go-internal/testscript"

	"tabwire/e2e/harness"
)

// Command is one word of the language.
type Command = func(ts *testscript.TestScript, negated bool, args []string)

// world is what one scenario works on.
type world struct {
	Site *harness.Site
	// Browser is nil after "browser managed".
	Browser *harness.Browser
	Gitea   *harness.Gitea

	share          *harness.Share
	gatewaySockets atomic.Int32
}

type worldKey struct{}

// Commands returns the words of the language.
func Commands() map[string]Command {
	return map[string]Command{
		"tabwire": runTabwire,
		"exits":   positive(2, exits),
		"ref":     positive(2, captureRef),
		"capture": positive(2, capture),
		"json":    checkJSON,
		"expand":  positive(1, expand),
		"picture": positive(1, describePicture),

		"notes":         positive(0, checkNotes),
		"await-note":    positive(1, awaitNote),
		"requests":      positive(0, printRequests),
		"await-request": positive(1, awaitRequest),
		"release":       positive(1, release),
		"mount":         positive(2, mount),
		"gitea":         positive(0, gitea),
		"login-site":    positive(0, mountLogins),
		"totp-code":     positive(2, setTOTPCode),

		"browser":    positive(1, switchBrowser),
		"display":    positive(0, useDisplay),
		"user-tab":   positive(1, openUserTab),
		"hide":       positive(0, hide),
		"close-tab":  positive(0, closeTab),
		"tabs":       positive(0, printTabs),
		"page-eval":  positive(1, pageEval),
		"page-await": positive(1, pageAwait),
		"cdp":        positive(1, callProtocol),

		"gateway":            positive(0, startGateway),
		"share":              positive(1, runShare),
		"sockets":            positive(1, checkSockets),
		"dead-proxy":         positive(0, startDeadProxy),
		"no-tabwire-process": positive(0, noTabwireProcess),
	}
}

// Condition answers [wine], which holds when the binary under test is the Windows build.
func Condition(name string) (bool, error) {
	if name != "wine" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return os.Getenv("TABWIRE_TEST_WINE") != "", nil
}

// Setup gives a scenario its own home, site and browser.
func Setup(env *testscript.Env) error {
	t := setupT{env}
	own := &world{Site: harness.NewSite(t, env.WorkDir), Browser: harness.Headless(t)}
	env.Values[worldKey{}] = own
	env.Vars = append(env.Vars, harness.Environment(t, filepath.Join(env.WorkDir, ".tabwire"))...)
	env.Setenv("TABWIRE_CDP", own.Browser.URL())
	if os.Getenv("TABWIRE_TEST_SOCKET") != "" {
		env.Setenv("TABWIRE_CDP", own.Browser.Socket)
	}
	if everyScenarioShares() {
		own.startShare(t, env.Getenv("TABWIRE_HOME"), "--all")
		env.Setenv("TABWIRE_CDP", "shared")
	}
	env.Setenv("SITE", own.Site.URL)
	env.Setenv("OTHER_SITE", own.Site.OtherURL)
	env.Setenv("REPO", harness.Root())
	env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
	env.Setenv("PATH", filepath.Dir(harness.Binary(t))+string(os.PathListSeparator)+env.Getenv("PATH"))
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); name == "CHROME_PATH" || name == "CHROMIUM_PATH" {
			env.Vars = append(env.Vars, entry)
		}
	}
	return os.Mkdir(env.Getenv("HOME"), 0o700)
}

func worldOf(ts *testscript.TestScript) *world { return ts.Value(worldKey{}).(*world) }

// harnessT lets a command call the harness.
func harnessT(ts *testscript.TestScript) harness.T { return scriptT{ts} }

type scriptT struct{ *testscript.TestScript }

func (scriptT) Helper()               {}
func (t scriptT) Cleanup(step func()) { t.Defer(step) }

type setupT struct{ *testscript.Env }

func (setupT) Helper()               {}
func (t setupT) Cleanup(step func()) { t.Defer(step) }
func (t setupT) Fatalf(format string, args ...any) {
	t.T().(harness.T).Fatalf(format, args...)
}

// positive makes a command that cannot be negated and needs some arguments.
func positive(needed int, run func(*testscript.TestScript, []string)) Command {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < needed {
			ts.Fatalf("this command takes no ! and at least %d arguments; see docs/testing.md", needed)
		}
		run(ts, args)
	}
}

// printLines makes the lines the scenario's stdout.
func printLines(ts *testscript.TestScript, lines ...string) {
	stdout := ts.Stdout()
	for _, line := range lines {
		_, err := stdout.Write([]byte(line + "\n"))
		ts.Check(err)
	}
}
