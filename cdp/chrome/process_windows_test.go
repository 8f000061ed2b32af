package chrome

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"tabwire/internal/fault"
	"tabwire/internal/home"
)

const launcherHome = "TABWIRE_TEST_LAUNCHER_HOME"

// The test's own program also plays a browser that never closes, and a command that launches one.
func TestMain(m *testing.M) {
	if port, isBrowser := strings.CutPrefix(os.Args[min(1, len(os.Args)-1)], "--remote-debugging-port="); isBrowser {
		socket := "ws://127.0.0.1:" + port + "/devtools/browser/id"
		listener, _ := net.Listen("tcp4", "127.0.0.1:"+port)
		fmt.Fprintln(os.Stderr, "DevTools listening on", socket)
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, `{"webSocketDebuggerUrl":%q}`, socket) }))
	}
	if dir := os.Getenv(launcherHome); dir != "" {
		_, _ = os.Stdin.Read(make([]byte, 1)) // until it is in the job
		if _, _, err := (Profile{home.Dir(dir), "work"}).Launch(context.Background(), Options{}); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	os.Exit(m.Run())
}

// scratch is t.TempDir without its check: Wine lacks the call by which Go removes a folder's files.
func scratch(t *testing.T) string {
	dir, err := os.MkdirTemp("", "tabwire")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// launchInJob runs a launch as Node runs a command: in a job whose closing ends all that is in it.
func launchInJob(t *testing.T, limits uint32) (profile Profile, inst Instance, job windows.Handle) {
	profile = Profile{home.Dir(scratch(t)), "work"}
	job, err := windows.CreateJobObject(nil, nil)
	must(t, err)
	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	info.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | limits
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)))
	must(t, err)

	self, err := os.Executable()
	must(t, err)
	launcher := exec.Command(self)
	launcher.Env, launcher.Stdout = append(os.Environ(), launcherHome+"="+string(profile.Home), "CHROME_PATH="+self), os.Stdout
	wait, err := launcher.StdinPipe()
	must(t, err)
	must(t, launcher.Start())
	must(t, launcher.Process.WithHandle(func(process uintptr) { must(t, windows.AssignProcessToJobObject(job, windows.Handle(process))) }))
	must(t, wait.Close())
	must(t, launcher.Wait())
	inst, _, err = profile.Recorded()
	must(t, err)
	t.Cleanup(func() {
		kill(inst.PID)
		awaitHelpers(context.Background(), inst)
	})
	return profile, inst, job
}

func TestWindowsBrowserOutlivesItsCallersJob(t *testing.T) {
	profile, _, job := launchInJob(t, windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK)
	must(t, windows.CloseHandle(job))
	if _, running, err := profile.Running(t.Context()); !running {
		t.Errorf("it ended with the job: %v", err)
	}
}

func TestWindowsStartsInAJobThatCannotBeLeftAndQuitEndsIt(t *testing.T) {
	profile, inst, _ := launchInJob(t, 0)
	quit := func() error {
		ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
		defer cancel()
		_, err := profile.Quit(ctx, func(context.Context, Instance) error { return nil })
		return err
	}
	// A record from before the process was made is about another with the same id.
	must(t, os.Chtimes(profile.path(recordName), time.Time{}, time.Now().Add(-time.Hour)))
	if err := quit(); !fault.Is(err, "browser_stuck") || !alive(inst.PID) {
		t.Errorf("a stranger: %v", err)
	}
	must(t, profile.save(inst))
	if err := quit(); !fault.Is(err, "browser_killed") || alive(inst.PID) {
		t.Errorf("the browser: %v", err)
	}
}
