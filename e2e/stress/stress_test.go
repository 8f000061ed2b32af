//go:build stress && linux

// Package stress puts tabwire under load and faults. docs/benchmarks.md says what holds.
package stress

import (
	"flag"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

var (
	sessions = flag.Int("sessions", 16, "sessions that work at once")
	actions  = flag.Int("actions", 200, "actions of each session")
	kills    = flag.Int("kills", 30, "processes killed during each kind of write")
	elements = flag.Int("elements", 350_000, "elements of the largest page")
	fields   = flag.Int("fields", 20_000, "fields of the largest form")
	depth    = flag.Int("depth", 5000, "levels of the deepest page")
	frames   = flag.Int("frames", 100, "frames in one page")
	resultMB = flag.Int("result-mb", 50, "megabytes of the largest eval result")
	commands = flag.Int("commands", 5000, "commands on one tab")
	deadline = flag.Duration("deadline", 2*time.Second, "the --timeout of commands that meet a fault")
	seed     = flag.Uint64("seed", 1, "the seed of the random moments")
)

func TestMain(m *testing.M) { harness.Main(m) }

// tool runs tabwire with --json.
type tool struct {
	*harness.CLI
	t *testing.T
}

func newTool(t *testing.T, browser *harness.Browser) tool {
	return tool{harness.NewCLI(t, browser), t}
}

// in is the same tool, reporting to a subtest.
func (tw tool) in(t *testing.T) tool { return tool{tw.CLI, t} }

// ownBrowser starts a browser that ends with the test, so that no load is left over for the next.
func ownBrowser(t *testing.T, headed bool, flags ...string) *harness.Browser {
	browser := harness.StartBrowser(t, headed, flags...)
	t.Cleanup(browser.Kill)
	return browser
}

// running is a command that has been started.
type running struct {
	*exec.Cmd
	output  strings.Builder
	notes   strings.Builder
	started time.Time
}

// outcome is how a command ended. Its exit is -1 if it was killed.
type outcome struct {
	gjson.Result
	args      []string
	stderr    string
	exit      int
	took, cpu time.Duration
}

func (tw tool) start(args ...string) *running {
	command := &running{Cmd: tw.Command(append([]string{"--json"}, args...)...)}
	command.Stdout, command.Stderr, command.started = &command.output, &command.notes, time.Now()
	if err := command.Start(); err != nil {
		panic(err) // This may be any goroutine, where a test cannot be failed at once.
	}
	return command
}

func (r *running) wait() outcome {
	_ = r.Wait() // The state says how it went.
	state := r.ProcessState
	return outcome{
		gjson.Parse(r.output.String()), r.Args[2:], r.notes.String(),
		state.ExitCode(), time.Since(r.started), state.UserTime() + state.SystemTime(),
	}
}

func (tw tool) try(args ...string) outcome { return tw.start(args...).wait() }

// must runs a command that has to succeed, and returns its data.
func (tw tool) must(args ...string) gjson.Result {
	tw.t.Helper()
	ended := tw.try(args...)
	if ended.exit != 0 {
		tw.t.Fatal(ended)
	}
	return ended.Get("data")
}

// code is the error's, or "ok".
func (o outcome) code() string {
	if o.exit == 0 {
		return "ok"
	}
	return o.Get("error.code").Str
}

func (o outcome) String() string {
	return fmt.Sprintf("%.200s: exit %d after %v: %.600s %.300s", strings.Join(o.args, " "), o.exit, o.took.Round(time.Millisecond), o.Raw, o.stderr)
}

// expect checks that a command ended with one of the codes, and that a failure has a hint.
func (o outcome) expect(t *testing.T, codes ...string) {
	t.Helper()
	if !slices.Contains(codes, o.code()) || (o.exit != 0 && o.Get("error.hint").Str == "") {
		t.Errorf("want one of %v, with a hint: %v", codes, o)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func call(t *testing.T, socket, method string, params map[string]any) harness.Reply {
	t.Helper()
	reply, err := harness.Call(socket, method, params)
	check(t, err)
	return reply
}

func fixtures(t *testing.T) *harness.Site {
	return harness.NewSite(t, harness.Root()+"/e2e/stress/testdata")
}
