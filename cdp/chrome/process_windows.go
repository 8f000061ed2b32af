package chrome

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// startDetached keeps the browser out of reach of the console's Ctrl-C and of its closing, and out of the job by which
// Node, a terminal or a CI runner ends all that a command has started. A job may forbid leaving it.
func startDetached(command func() *exec.Cmd) (browser *exec.Cmd, err error) {
	const detached = windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP
	for _, flags := range []uint32{detached | windows.CREATE_BREAKAWAY_FROM_JOB, detached} {
		browser = command()
		browser.SysProcAttr = &syscall.SysProcAttr{CreationFlags: flags}
		if err = browser.Start(); !errors.Is(err, windows.ERROR_ACCESS_DENIED) {
			break
		}
	}
	return browser, err
}

func alive(pid int) bool {
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return false
	}
	defer func() { _ = windows.CloseHandle(process) }()
	state, _ := windows.WaitForSingleObject(process, 0)
	return state == uint32(windows.WAIT_TIMEOUT)
}

// groupAlive is alive: on Windows the browser's helpers end with it.
func groupAlive(pid int) bool { return alive(pid) }

// isHeldBy goes by age, as the browser's lock names no holder here. The record was written while the browser lived, so
// any other process with its id was made later.
func (p Profile) isHeldBy(pid int) bool {
	record, err := os.Stat(p.path(recordName))
	if err != nil {
		return false
	}
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return false
	}
	defer func() { _ = windows.CloseHandle(process) }()
	var created, unused windows.Filetime
	return windows.GetProcessTimes(process, &created, &unused, &unused, &unused) == nil &&
		!time.Unix(0, created.Nanoseconds()).After(record.ModTime())
}

func kill(pid int) {
	if process, err := os.FindProcess(pid); err == nil {
		_ = process.Kill()
	}
}
