package harness

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"tabwire/cdp/chrome"
	"tabwire/internal/home"
)

// CLI runs the tabwire binary in a folder and a TABWIRE_HOME of its own.
type CLI struct {
	Dir  string
	Home string
	// Env is the whole environment. A later entry overrides an earlier one.
	Env []string

	t T
}

// Outcome is what one command did.
type Outcome struct {
	Stdout, Stderr string
	Exit           int
}

// NewCLI points tabwire at the browser. With nil, it starts managed browsers, which end with the test.
func NewCLI(t T, browser *Browser) *CLI {
	t.Helper()
	dir, err := scratchDir()
	check(t, err)
	cli := &CLI{Dir: dir, Home: filepath.Join(dir, ".tabwire"), t: t}
	cli.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "TABWIRE_") })
	cli.Env = append(cli.Env, Environment(t, cli.Home)...)
	if browser != nil {
		cli.Env = append(cli.Env, "TABWIRE_CDP="+browser.URL())
	}
	return cli
}

// Environment returns the variables that keep a managed browser in tabwireHome headless and on loopback.
// Every such browser is ended with the test.
func Environment(t T, tabwireHome string) []string {
	t.Helper()
	temporary, err := scratchDir()
	check(t, err)
	t.Cleanup(func() {
		for _, profile := range chrome.Profiles(home.Dir(tabwireHome)) {
			ctx, cancel := context.WithTimeout(context.Background(), resetTimeout)
			_, _ = profile.Quit(ctx, CloseBrowser)
			cancel()
		}
	})
	return []string{
		"TABWIRE_HOME=" + tabwireHome, "TMPDIR=" + temporary, "DISPLAY=", "WAYLAND_DISPLAY=",
		chrome.FlagsVariable + "=" + shellquote.Join(LoopbackFlags()...),
	}
}

// CloseBrowser asks a managed browser to close, as chrome.Profile.Quit wants.
func CloseBrowser(_ context.Context, inst chrome.Instance) error {
	_, err := Call(inst.SocketURL(), "Browser.close", nil)
	return err
}

// Command prepares a run, for a test that needs stdin, signals or several at once.
func (c *CLI) Command(args ...string) *exec.Cmd {
	command := exec.Command(Binary(c.t), args...)
	command.Dir, command.Env = c.Dir, c.Env
	return command
}

// Try runs a command, whatever its exit status.
func (c *CLI) Try(args ...string) Outcome {
	c.t.Helper()
	var stdout, stderr strings.Builder
	command := c.Command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	exit := ExitStatus(c.t, command.Run())
	return Outcome{Stdout: stdout.String(), Stderr: stderr.String(), Exit: exit}
}

// Run runs a command that must succeed, and returns its stdout.
func (c *CLI) Run(args ...string) string {
	c.t.Helper()
	outcome := c.Try(args...)
	if outcome.Exit != 0 {
		c.t.Fatalf("tabwire %s: exit %d\n%s%s", shellquote.Join(args...), outcome.Exit, outcome.Stdout, outcome.Stderr)
	}
	return outcome.Stdout
}

// ExitStatus turns the error of a finished program into its status.
func ExitStatus(t T, err error) int {
	t.Helper()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	check(t, err)
	return 0
}
