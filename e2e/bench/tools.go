package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/kballard/go-shellquote"

	"tabwire/e2e/harness"
)

const longestCommand = time.Minute

// tool is one CLI with a browser to itself: the same Chromium with the same flags, so that no tool's daemon
// listens in on another's tab, and no tab is hidden behind another's.
type tool struct {
	bench   *bench
	browser *harness.Browser
	argv    []string
	dir     string
	env     []string
	open    string // its verb for going to a URL
	look    string // what it must be asked, to show the page after an action
	// patience is how long a command may take.
	patience time.Duration
	end      func() // stops a peer's daemon, and then its browser
}

func peerPath(parts ...string) string {
	return filepath.Join(append([]string{harness.Root(), "e2e", "bench", "peers"}, parts...)...)
}

func (b *bench) newTool(open string, argv ...string) *tool {
	browser := harness.StartBrowser(b, false)
	cli := harness.NewCLI(b, browser)
	cli.Env = append(cli.Env, "HOME="+cli.Dir, "AGENT_BROWSER_SOCKET_DIR="+cli.Dir, "DO_NOT_TRACK=1", "NO_UPDATE_NOTIFIER=1", "CI=1")
	return &tool{bench: b, browser: browser, argv: argv, dir: cli.Dir, env: cli.Env, open: open, patience: longestCommand}
}

func (b *bench) startTabwire() *tool { return b.newTool("goto", b.binary()) }

// build compiles a program as a release is compiled.
func (b *bench) build(path string) string {
	out := filepath.Join(harness.Root(), ".cache", "bench", filepath.Base(filepath.Join("tabwire", path)))
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", out, path)
	build.Dir, build.Env, build.Stderr = harness.Root(), append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	b.check(build.Run())
	return out
}

func (b *bench) startAgentBrowser() *tool {
	binary := peerPath("node_modules", "agent-browser", "bin", "agent-browser-"+runtime.GOOS+"-"+strings.Replace(runtime.GOARCH, "amd64", "x64", 1))
	b.check(os.Chmod(binary, 0o755)) //nolint:gosec // npm was told to run no install script, which would do this
	agent := b.newTool("open", binary)
	agent.argv = append(agent.argv, "--cdp", strconv.Itoa(agent.browser.Port))
	agent.look = theirSnapshot
	agent.endWith("close")
	return agent
}

func (b *bench) startPlaywright() *tool {
	playwright := b.newTool("goto", "node", peerPath("node_modules", "@playwright", "cli", "playwright-cli.js"))
	playwright.endWith("detach")
	playwright.run("attach --cdp " + playwright.browser.URL())
	return playwright
}

// endWith runs the line once only: with the browser gone, it would start a daemon that stays.
func (t *tool) endWith(line string) {
	t.end = sync.OnceFunc(func() {
		_, _, _ = t.try(line)
		t.browser.Kill()
	})
	t.bench.Cleanup(t.end)
}

func (t *tool) command(line string) *exec.Cmd {
	words, err := shellquote.Split(line)
	t.bench.check(err)
	env := t.env
	if strings.HasPrefix(line, "TABWIRE_") {
		env, words = append(slices.Clip(env), words[0]), words[1:]
	}
	argv := slices.Concat(t.argv, words)
	command := exec.Command(argv[0], argv[1:]...)
	command.Dir, command.Env = t.dir, env
	return command
}

// run runs a command line that must succeed.
func (t *tool) run(line string) (output string, state *os.ProcessState) {
	output, state, err := t.try(line)
	if err != nil {
		t.bench.Fatalf("%s %.200s: %v\n%.1000s", filepath.Base(t.argv[0]), line, err, output)
	}
	return output, state
}

// try sends the output to a file, since a daemon would hold a pipe open.
func (t *tool) try(line string) (output string, state *os.ProcessState, failure error) {
	out, err := os.Create(filepath.Join(t.dir, "output"))
	t.bench.check(err)
	defer out.Close()
	command := t.command(line)
	command.Stdout, command.Stderr = out, out
	t.bench.check(command.Start())
	defer time.AfterFunc(t.patience, func() { _ = command.Process.Kill() }).Stop()
	failure = command.Wait()
	_, err = out.Seek(0, io.SeekStart)
	t.bench.check(err)
	text, err := io.ReadAll(out)
	t.bench.check(err)
	return string(text), command.ProcessState, failure
}

// job runs some command lines in turn.
func (t *tool) job(lines ...string) func() {
	return func() {
		for _, line := range lines {
			t.run(line)
		}
	}
}

// step acts, and sees the page afterwards.
func (t *tool) step(line string) {
	if t.run(line); t.look != "" {
		t.run(t.look)
	}
}

func (t *tool) write(name, content string) {
	t.bench.check(os.WriteFile(filepath.Join(t.dir, name), []byte(content), 0o600))
}

// tokens counts a command's output in o200k_base.
func (t *tool) tokens(line string) int {
	output, _ := t.run(line)
	counter := exec.Command("node", peerPath("tokens.js"))
	counter.Stdin, counter.Stderr = strings.NewReader(output), os.Stderr
	count, err := counter.Output()
	t.bench.check(err)
	tokens, err := strconv.Atoi(string(bytes.TrimSpace(count)))
	t.bench.check(err)
	return tokens
}
