//go:build unix

package chrome_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"tabwire/cdp/chrome"
	"tabwire/e2e/harness"
	"tabwire/internal/fault"
	"tabwire/internal/home"
)

func TestMain(m *testing.M) { harness.Main(m) }

func newProfile(t *testing.T) chrome.Profile {
	t.Helper()
	dir := t.TempDir()
	for _, entry := range harness.Environment(t, dir) {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	return chrome.Profile{Home: home.Dir(dir), Name: "work"}
}

func launch(t *testing.T, profile chrome.Profile) (chrome.Instance, bool) {
	t.Helper()
	inst, started, err := profile.Launch(t.Context(), chrome.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return inst, started
}

func writeRecord(t *testing.T, profile chrome.Profile, inst chrome.Instance) {
	t.Helper()
	data, err := json.Marshal(inst)
	if err == nil {
		err = home.Write(profile.Home.Path("profiles", profile.Name, "browser.json"), data)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func fakeBrowser(t *testing.T, script string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CHROME_PATH", path)
}

func TestRacingLaunchesStartOneBrowser(t *testing.T) {
	profile := newProfile(t)
	var starts atomic.Int32
	sockets := make([]string, 10)
	var racers sync.WaitGroup
	for i := range sockets {
		racers.Go(func() {
			inst, started, err := profile.Launch(t.Context(), chrome.Options{})
			if err != nil {
				t.Error(err)
			}
			if sockets[i] = inst.SocketURL(); started {
				starts.Add(1)
			}
		})
	}
	racers.Wait()
	for _, socket := range sockets {
		if socket != sockets[0] || starts.Load() != 1 {
			t.Fatalf("%d starts gave %q", starts.Load(), sockets)
		}
	}
}

func TestQuitKeepsCookies(t *testing.T) {
	profile, site := newProfile(t), harness.NewSite(t, "")
	visit := func(path string) string {
		inst, _ := launch(t, profile)
		browser := harness.Browser{Port: inst.Port, Socket: inst.SocketURL()}
		text := browser.OpenTab(t, site.URL+path).Eval(t, "document.body.innerText + navigator.webdriver").String()
		if wasRunning, err := profile.Quit(t.Context(), harness.CloseBrowser); !wasRunning || err != nil {
			t.Fatalf("Quit = %t, %v", wasRunning, err)
		}
		return text
	}
	visit("/_/cookies?kept=yes")
	if got := visit("/_/cookies"); got != "cookies: kept=yesfalse" {
		t.Errorf("after a restart the page says %q", got)
	}
	if _, recorded, _ := profile.Recorded(); recorded {
		t.Error("the record outlived the browser")
	}
}

func TestAnotherBrowserOnTheRecordedPortIsLeftAlone(t *testing.T) {
	profile, other := newProfile(t), harness.Headless(t)
	stale := chrome.Instance{Port: other.Port, PID: other.PID, SocketPath: "/devtools/browser/of-an-earlier-run"}
	writeRecord(t, profile, stale)
	if _, running, err := profile.Running(t.Context()); running || err != nil {
		t.Errorf("Running = %t, %v", running, err)
	}
	if wasRunning, err := profile.Quit(t.Context(), harness.CloseBrowser); wasRunning || err != nil {
		t.Errorf("Quit = %t, %v", wasRunning, err)
	}
	writeRecord(t, profile, stale)
	if inst, started := launch(t, profile); !started || inst.Port == other.Port {
		t.Errorf("Launch took port %d, started: %t", inst.Port, started)
	}
	other.Tabs(t)
}

func TestSilentStrangerOnTheRecordedPortIsNoBrowser(t *testing.T) {
	profile := newProfile(t)
	silent, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	const noProcess = 1 << 30
	writeRecord(t, profile, chrome.Instance{Port: silent.Addr().(*net.TCPAddr).Port, PID: noProcess, SocketPath: "/devtools/browser/x"})
	if _, running, err := profile.Running(t.Context()); running || err != nil {
		t.Errorf("Running = %t, %v", running, err)
	}
}

func TestBrowserOfAKilledLauncherIsAdopted(t *testing.T) {
	profile := newProfile(t)
	first, _ := launch(t, profile)
	unfinished := first
	unfinished.SocketPath = ""
	writeRecord(t, profile, unfinished)
	if second, started := launch(t, profile); started || second.SocketURL() != first.SocketURL() {
		t.Errorf("got %s after %s, started: %t", second.SocketURL(), first.SocketURL(), started)
	}
}

func TestQuitKillsAFrozenBrowserAndSaysSo(t *testing.T) {
	profile := newProfile(t)
	inst, _ := launch(t, profile)
	if err := syscall.Kill(-inst.PID, syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if _, err := profile.Quit(ctx, harness.CloseBrowser); !fault.Is(err, "browser_killed") {
		t.Errorf("Quit = %v", err)
	}
	if _, started := launch(t, profile); !started {
		t.Error("the profile did not start again")
	}
}

func TestTakenPortIsTriedAgain(t *testing.T) {
	profile := newProfile(t)
	program, err := chrome.Find("")
	if err != nil {
		t.Fatal(err)
	}
	fakeBrowser(t, fmt.Sprintf(`[ -e "$0.ran" ] && exec %q "$@"
touch "$0.ran"; echo "Cannot start http server for devtools." >&2; exec sleep 600`, program.Executable))
	if _, started := launch(t, profile); !started {
		t.Error("no browser was started")
	}
}

func TestFailedStartsSayWhy(t *testing.T) {
	for _, test := range []struct{ script, code, says string }{
		{`echo "[1:1:0/0:FATAL:zygote.cc:9] No usable sandbox!" >&2; echo "#0 0x55 trace" >&2; exit 1`, "browser_died", "starting: No usable sandbox!"},
		{`printf 'out of \033[2Jmemory' >&2; exit 1`, "browser_died", `out of \x1b[2Jmemory`},
		{`exit 0`, "browser_died", "it printed nothing"},
		{`exec sleep 600`, "browser_stuck", "did not open its debugging port"},
	} {
		profile := newProfile(t)
		fakeBrowser(t, test.script)
		limit := harness.Timeout
		if test.code == "browser_stuck" {
			limit = time.Second
		}
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		_, _, err := profile.Launch(ctx, chrome.Options{})
		cancel()
		if !fault.Is(err, test.code) || !strings.Contains(err.Error(), test.says) {
			t.Errorf("%s: got %v", test.script, err)
		}
	}
}

func TestFailedStartKeepsTheProfilesUsualBrowser(t *testing.T) {
	profile := newProfile(t)
	writeRecord(t, profile, chrome.Instance{Browser: "edge"})
	fakeBrowser(t, "exit 1")
	_, _, err := profile.Launch(t.Context(), chrome.Options{})
	if last, _, _ := profile.Recorded(); !fault.Is(err, "browser_died") || last.Browser != "edge" {
		t.Errorf("got %v, and the profile is now for %q", err, last.Browser)
	}
}

func TestRecordFromANewerVersionIsRefusedAndKept(t *testing.T) {
	profile := newProfile(t)
	path, content := profile.Home.Path("profiles", "work", "browser.json"), `{"version":2,"port":"elsewhere"}`
	if err := home.Write(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
	_, _, err := profile.Launch(t.Context(), chrome.Options{})
	if kept, _ := os.ReadFile(path); !fault.Is(err, "newer_format") || string(kept) != content {
		t.Errorf("got %v, and the file holds %s", err, kept)
	}
}
