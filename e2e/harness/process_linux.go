package harness

import (
	"os/exec"
	"sync"
	"syscall"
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
