package harness

import (
	"bufio"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"sync"
)

var startDisplay = sync.OnceValues(newDisplay)

func newDisplay() (string, error) {
	if runtime.GOOS != "linux" {
		return "", nil
	}
	// Xvfb picks a free display, and writes its number when it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset")
	ready, err := server.StdoutPipe()
	if err != nil {
		return "", err
	}
	stop, err := startChild(server)
	if err != nil {
		return "", fmt.Errorf("headed tests need Xvfb (apt-get install xvfb): %w", err)
	}
	atShutdown(stop)
	number, err := bufio.NewReader(ready).ReadString('\n')
	return ":" + strings.TrimSpace(number), err
}

// Display returns the DISPLAY of an X server that belongs to the tests. Other systems than Linux use their own screen.
func Display(t T) string {
	t.Helper()
	display, err := startDisplay()
	check(t, err)
	return display
}
