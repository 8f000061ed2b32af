package harness

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"tabwire/cdp/chrome"
	"tabwire/internal/home"
)

// Browser is a Chromium that stands for the user's own: tabwire did not start it, and its hidden tabs are throttled.
type Browser struct {
	Port   int
	PID    int
	Socket string // The browser's own websocket.
	// Downloads is where the browser saves files unless told otherwise.
	Downloads string
	// Display is the X server of a headed one.
	Display string

	headed bool
	stop   func()
}

// LoopbackFlags keeps a browser from reaching anything but this machine.
func LoopbackFlags() []string {
	return []string{
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
		"--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu",
	}
}

// URL is the address of the browser's HTTP endpoints, as --cdp takes it.
func (b *Browser) URL() string { return "http://127.0.0.1:" + strconv.Itoa(b.Port) }

// Kill ends the browser at once, as a crash would.
func (b *Browser) Kill() { b.stop() }

// StartBrowser starts a browser that no other test will see. It runs until Kill or Shutdown.
func StartBrowser(t T, headed bool, flags ...string) *Browser {
	t.Helper()
	dir, err := scratchDir()
	check(t, err)
	browser := &Browser{headed: headed, Downloads: filepath.Join(dir, "Downloads")}
	preferences, err := json.Marshal(map[string]any{
		"download":                   map[string]string{"default_directory": browser.Downloads},
		"credentials_enable_service": false,
	})
	check(t, err)
	check(t, home.Write(filepath.Join(dir, "Default", "Preferences"), preferences))

	command := browserCommand(t, dir, dir, "--remote-debugging-port=0", chrome.WithWebMCP)
	if headed {
		browser.Display = Display(t)
		command.Env = append(command.Env, "DISPLAY="+browser.Display)
	} else {
		command.Args = append(command.Args, "--headless=new", chrome.WithoutAddressBarPages)
	}
	command.Args = append(append(command.Args, flags...), blankURL)
	browser.stop, err = startChild(command)
	check(t, err)
	atShutdown(browser.stop)
	browser.PID = command.Process.Pid

	Eventually(t, command.Path+" to start", func() bool {
		announced, _ := os.ReadFile(filepath.Join(dir, "DevToolsActivePort"))
		port, path, _ := strings.Cut(string(announced), "\n")
		browser.Port, _ = strconv.Atoi(port)
		browser.Socket = "ws://127.0.0.1:" + port + path
		tabs, _ := browser.tabs()
		return path != "" && len(tabs) > 0
	})
	return browser
}

func browserCommand(t T, profile, temporary string, flags ...string) *exec.Cmd {
	t.Helper()
	program, err := chrome.Find("")
	check(t, err)
	args := append(LoopbackFlags(), "--user-data-dir="+profile, "--window-size=1280,900",
		"--no-first-run", "--no-default-browser-check", "--password-store=basic", "--use-mock-keychain")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	command := exec.Command(program.Executable, append(args, flags...)...)
	command.Env = append(os.Environ(), "TMPDIR="+temporary, "WAYLAND_DISPLAY=")
	return command
}
