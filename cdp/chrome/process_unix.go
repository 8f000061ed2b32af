//go:build unix

package chrome

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// startDetached gives the browser a session and process group of its own, out of reach of the terminal's signals.
func startDetached(command func() *exec.Cmd) (*exec.Cmd, error) {
	browser := command()
	browser.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	// Descriptors that our parent left open, such as a shell's 3>&1, would pass on and hold its pipes.
	open, _ := os.ReadDir("/dev/fd")
	for _, entry := range open {
		if fd, _ := strconv.Atoi(entry.Name()); fd > syscall.Stderr {
			syscall.CloseOnExec(fd)
		}
	}
	return browser, browser.Start()
}

// alive does not count a zombie, which a container without an init process keeps for good.
func alive(pid int) bool {
	if runtime.GOOS == "linux" {
		return liveGroup("/proc/"+strconv.Itoa(pid)+"/stat") != ""
	}
	return pid > 0 && syscall.Kill(pid, 0) == nil
}

// groupAlive reports whether the browser or anything that it started still runs.
func groupAlive(pid int) bool {
	if alive(pid) {
		return true
	}
	if pid <= 1 || syscall.Kill(-pid, 0) != nil {
		return false
	}
	processes, _ := filepath.Glob("/proc/[0-9]*/stat")
	return len(processes) == 0 ||
		slices.ContainsFunc(processes, func(stat string) bool { return liveGroup(stat) == strconv.Itoa(pid) })
}

// liveGroup reads a process's group from "pid (name) state parent group …". It is "" for a dead process.
func liveGroup(statPath string) string {
	stat, _ := os.ReadFile(statPath)
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if len(fields) < 3 || fields[0][0] == 'Z' {
		return ""
	}
	return string(fields[2])
}

// isHeldBy reads the browser's own lock, a link to "host-pid". A wrapper script may lead the holder's group. A Flatpak
// counts its processes apart, and is known by its command line.
func (p Profile) isHeldBy(pid int) bool {
	link, _ := os.Readlink(filepath.Join(p.DataDir(), "SingletonLock"))
	holder, _ := strconv.Atoi(link[strings.LastIndexByte(link, '-')+1:])
	if group, err := syscall.Getpgid(holder); holder > 0 && err == nil && group == pid {
		return true
	}
	command, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
	return slices.Contains(strings.Split(string(command), "\x00"), "--user-data-dir="+p.DataDir())
}

func kill(pid int) {
	if pid > 1 {
		_ = syscall.Kill(-pid, syscall.SIGKILL)
	}
}
