package harness

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// Display starts an X server and returns its DISPLAY. Other systems than Linux use their own screen.
// No two browsers share one, since a tab counts as hidden while another test's window lies over it.
func Display(t T) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		return ""
	}
	// Xvfb picks a free display, and writes its number when it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset")
	ready, err := server.StdoutPipe()
	check(t, err)
	stop, err := startChild(server)
	if err != nil {
		t.Fatalf("headed tests need Xvfb (apt-get install xvfb): %v", err)
	}
	atShutdown(stop)
	number, err := bufio.NewReader(ready).ReadString('\n')
	check(t, err)
	return ":" + strings.TrimSpace(number)
}

// Xdotool sends a person's input through an X server, or asks it about its windows.
func Xdotool(display string, args ...string) error {
	command := exec.Command("xdotool", args...)
	command.Env = append(os.Environ(), "DISPLAY="+display)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("xdotool: %w: %s", err, output)
	}
	return nil
}

// Input is Xdotool at a headed browser, for a command that must work.
func (b *Browser) Input(t T, args ...string) {
	t.Helper()
	check(t, Xdotool(b.Display, args...))
}
