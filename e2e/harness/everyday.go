package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"tabwire/internal/home"
)

const (
	// The switch at chrome://inspect/#remote-debugging, as the browser stores it.
	switchedOn = `{"devtools":{"remote_debugging":{"user-enabled":true}}}`
	// Where the prompt's buttons are, in a window of 1280 by 900 at the screen's corner.
	allowX, cancelX = 803, 714
	// The browser takes clicks that come faster than this for accidents.
	clickPause = 800 * time.Millisecond
)

// Everyday is a browser with no debugging flag and the remote-debugging switch on, on a screen of its own.
type Everyday struct {
	Port                       string
	display, folder, temporary string
}

// StartEveryday starts such a browser on a profile folder. It ends with the test.
func StartEveryday(t T, folder string) *Everyday {
	t.Helper()
	display := Display(t)
	temporary, err := scratchDir()
	check(t, err)
	// The browser takes its port from the file that an earlier run left, and else the one that all browsers want.
	port := strconv.Itoa(FreePort(t))
	announcement, stale := filepath.Join(folder, "DevToolsActivePort"), port+"\n/devtools/browser/stale"
	check(t, home.Write(announcement, []byte(stale)))
	check(t, home.Write(filepath.Join(folder, "Local State"), []byte(switchedOn)))
	downloads := fmt.Appendf(nil, `{"download":{"default_directory":%q}}`, filepath.Join(temporary, "Downloads"))
	check(t, home.Write(filepath.Join(folder, "Default", "Preferences"), downloads))

	command := browserCommand(t, folder, temporary, "--window-position=0,0", blankURL)
	command.Env = append(command.Env, "DISPLAY="+display, "LANGUAGE=en")
	stop, err := startChild(command)
	check(t, err)
	t.Cleanup(stop)
	browser := &Everyday{Port: port, display: display, folder: folder, temporary: temporary}
	Eventually(t, "the browser to listen and show its window", func() bool {
		announced, _ := os.ReadFile(announcement)
		return len(announced) > len(stale) && Xdotool(browser.display, "search", "--onlyvisible", "--name", blankURL) == nil
	})
	return browser
}

// Visit opens an address in a new tab in front, as a link in another program does, and waits for its title.
func (e *Everyday) Visit(t T, address, title string) {
	t.Helper()
	command := browserCommand(t, e.folder, e.temporary, address)
	command.Env = append(command.Env, "DISPLAY="+e.display)
	check(t, command.Run())
	Eventually(t, "the page "+title, func() bool { return Xdotool(e.display, "search", "--onlyvisible", "--name", "^"+title+" - ") == nil })
}

// Xdotool sends real input to the browser's screen.
func (e *Everyday) Xdotool(t T, args ...string) {
	t.Helper()
	check(t, Xdotool(e.display, args...))
}

// Allow presses that button until done is closed.
func (e *Everyday) Allow(t T, done <-chan struct{}) { e.press(t, allowX, done) }

// Decline presses Cancel until done is closed.
func (e *Everyday) Decline(t T, done <-chan struct{}) { e.press(t, cancelX, done) }

// press tries several heights, since the system's font decides how many lines stand above the buttons.
func (e *Everyday) press(t T, x int, done <-chan struct{}) {
	t.Helper()
	heights := []int{306, 282, 330}
	for try := 0; ; try++ {
		select {
		case <-done:
			return
		case <-time.After(clickPause):
			check(t, Xdotool(e.display, "mousemove", strconv.Itoa(x), strconv.Itoa(heights[try%len(heights)]), "click", "1"))
		}
	}
}
