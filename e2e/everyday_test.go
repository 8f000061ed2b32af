package e2e

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tabwire/e2e/harness"
)

func TestEverydayBrowser(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("the prompt is answered with xdotool")
	}
	cli := harness.NewCLI(t, nil)
	config := filepath.Join(cli.Dir, "config")
	cli.Env = append(cli.Env, "XDG_CONFIG_HOME="+config, "HOME="+cli.Dir)
	if got := cli.Try("--cdp", "auto", "list"); got.Exit != 4 || !strings.Contains(got.Stderr, "chrome://inspect") {
		t.Fatalf("with the switch off: %+v", got)
	}

	site := harness.NewSite(t, "")
	site.Page("page.html", `<script src="/_/note.js"></script><button onclick="note('clicked')">Go</button>`)
	everyday := harness.StartEveryday(t, filepath.Join(config, "chromium"))

	// One approval serves every step, on two tabs.
	said, exit := answerPrompt(t, cli.Command("--cdp", "auto", "batch", "goto "+site.URL+"/page.html", "click button",
		"-s other new "+site.OtherURL+"/page.html", "-s other click button", "list"), everyday.Allow)
	if notes := site.TakeNotes(); exit != 0 || len(notes) != 2 {
		t.Fatalf("exit %d, notes %q:\n%s", exit, notes, said)
	}

	// The bookmark remembers the browser.
	if said, exit = answerPrompt(t, cli.Command("status"), everyday.Decline); exit != 4 || !strings.Contains(said, "(not_approved)") {
		t.Errorf("declined: exit %d:\n%s", exit, said)
	}

	// Its port works too, although it refuses /json and page sockets.
	if said, exit = answerPrompt(t, cli.Command("--cdp", everyday.Port, "--timeout", "2m", "status"), everyday.Allow); exit != 0 || !strings.Contains(said, "page.html") {
		t.Errorf("by port: exit %d:\n%s", exit, said)
	}
}

// answerPrompt runs a command, and answers the browser's prompt once the command has said that it is waiting.
func answerPrompt(t *testing.T, command *exec.Cmd, answer func(harness.T, <-chan struct{})) (said string, exit int) {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	command.Stdout, command.Stderr = writer, writer
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = command.Process.Kill() }()
	_ = writer.Close()
	output := bufio.NewReader(reader)
	if first, _ := output.ReadString('\n'); !strings.Contains(first, "press Allow") || !strings.Contains(first, "batch") {
		t.Fatalf("before any approval it said %q", first)
	}
	var rest []byte
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		rest, _ = io.ReadAll(output)
	}()
	answer(t, ended)
	return string(rest), harness.ExitStatus(t, command.Wait())
}
