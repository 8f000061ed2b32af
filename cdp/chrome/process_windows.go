package chrome

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// detach keeps the browser out of reach of the console's Ctrl-C and of its closing.
func detach(browser *exec.Cmd) {
	browser.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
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

// holdsProfile cannot tell: on Windows the browser's lock does not name its holder.
func holdsProfile(int, string) bool { return false }

func kill(pid int) {
	if process, err := os.FindProcess(pid); err == nil {
		_ = process.Kill()
	}
}
