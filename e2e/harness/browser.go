package harness

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"tabwire/cdp/chrome"
	"tabwire/internal/home"
)

// A browser that takes longer than this to tidy up is replaced.
const resetPatience = 5 * time.Second

// Browser is a Chromium that stands for the user's own: tabwire did not start it, and its hidden tabs are throttled.
type Browser struct {
	Port   int
	PID    int
	Socket string // The browser's own websocket.
	// Downloads is where the browser saves files unless told otherwise.
	Downloads string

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

// Headless lends the test a browser for itself, with one blank tab and no cookies. It is tidied and reused afterwards.
func Headless(t T) *Browser {
	t.Helper()
	return borrow(t, false)
}

// Headed is Headless with a real window, on Display.
func Headed(t T) *Browser {
	t.Helper()
	return borrow(t, true)
}

// URL is the address of the browser's HTTP endpoints, as --cdp takes it.
func (b *Browser) URL() string { return "http://127.0.0.1:" + strconv.Itoa(b.Port) }

// Kill ends the browser at once, as a crash would.
func (b *Browser) Kill() { b.stop() }

func borrow(t T, headed bool) *Browser {
	t.Helper()
	browser := takeIdle(headed)
	if browser == nil {
		browser = StartBrowser(t, headed)
	}
	t.Cleanup(func() {
		if !browser.reset() {
			browser.Kill()
			return
		}
		shared.Lock()
		defer shared.Unlock()
		shared.idle = append(shared.idle, browser)
	})
	return browser
}

func takeIdle(headed bool) *Browser {
	shared.Lock()
	defer shared.Unlock()
	at := slices.IndexFunc(shared.idle, func(b *Browser) bool { return b.headed == headed })
	if at < 0 {
		return nil
	}
	browser := shared.idle[at]
	shared.idle = slices.Delete(shared.idle, at, at+1)
	return browser
}

// StartBrowser starts a browser that no other test will see. It runs until Kill or Shutdown.
func StartBrowser(t T, headed bool, flags ...string) *Browser {
	t.Helper()
	program, err := chrome.Find("")
	check(t, err)
	dir, err := scratchDir()
	check(t, err)
	browser := &Browser{headed: headed, Downloads: filepath.Join(dir, "Downloads")}
	preferences, err := json.Marshal(map[string]any{
		"download":                   map[string]string{"default_directory": browser.Downloads},
		"credentials_enable_service": false,
	})
	check(t, err)
	check(t, home.Write(filepath.Join(dir, "Default", "Preferences"), preferences))

	command := exec.Command(program.Executable, append(LoopbackFlags(),
		"--user-data-dir="+dir, "--remote-debugging-port=0", "--window-size=1280,900",
		"--no-first-run", "--no-default-browser-check", "--password-store=basic", "--use-mock-keychain")...)
	command.Env = append(os.Environ(), "TMPDIR="+dir, "WAYLAND_DISPLAY=")
	if headed {
		command.Env = append(command.Env, "DISPLAY="+Display(t))
	} else {
		command.Args = append(command.Args, "--headless=new")
	}
	if os.Geteuid() == 0 {
		command.Args = append(command.Args, "--no-sandbox")
	}
	command.Args = append(append(command.Args, flags...), blankURL)
	browser.stop, err = startChild(command)
	check(t, err)
	atShutdown(browser.stop)
	browser.PID = command.Process.Pid

	Eventually(t, program.Executable+" to start", func() bool {
		announced, _ := os.ReadFile(filepath.Join(dir, "DevToolsActivePort"))
		port, path, _ := strings.Cut(string(announced), "\n")
		browser.Port, _ = strconv.Atoi(port)
		browser.Socket = "ws://127.0.0.1:" + port + path
		tabs, _ := browser.tabs()
		return path != "" && len(tabs) > 0
	})
	return browser
}

// reset leaves one new blank tab and nothing else, and reports whether that worked.
func (b *Browser) reset() bool {
	done := make(chan bool, 1)
	go func() {
		failed := false
		call := func(method string, params map[string]any) Reply {
			reply, err := Call(b.Socket, method, params)
			failed = failed || err != nil
			return reply
		}
		for _, context := range call("Target.getBrowserContexts", nil).Get("browserContextIds").Array() {
			call("Target.disposeBrowserContext", map[string]any{"browserContextId": context.String()})
		}
		old, _ := b.tabs()
		call("Target.createTarget", map[string]any{"url": blankURL})
		for _, tab := range old {
			_, _ = Call(b.Socket, "Target.closeTarget", map[string]any{"targetId": tab.ID})
		}
		alone := !failed && within(resetPatience, func() bool {
			tabs, _ := b.tabs()
			return len(tabs) == 1
		})
		call("Storage.clearCookies", nil)
		call("Browser.resetPermissions", nil)
		done <- alone && !failed && os.RemoveAll(b.Downloads) == nil
	}()
	select {
	case clean := <-done:
		return clean
	case <-time.After(resetPatience):
		return false
	}
}
