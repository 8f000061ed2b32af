package harness

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// startChild starts a program that cannot outlive the tests, even if they panic. stop ends it with its children.
func startChild(child *exec.Cmd) (stop func(), err error) {
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := child.Start(); err != nil {
		return nil, err
	}
	return sync.OnceFunc(func() {
		_ = syscall.Kill(-child.Process.Pid, syscall.SIGKILL)
		_ = child.Wait()
	}), nil
}

// PeakMegabytes follows a child until it ends. The figure that wait gives would include this process's own peak.
func PeakMegabytes(pid int) (peak int) {
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, rest, running := strings.Cut(string(status), "VmHWM:")
		if !running {
			return peak >> 10
		}
		peak, _ = strconv.Atoi(strings.Fields(rest)[0])
		time.Sleep(5 * time.Millisecond)
	}
}
