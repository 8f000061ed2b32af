//go:build !linux

package harness

import (
	"os/exec"
	"sync"
)

// startChild starts a program, which stop ends.
func startChild(child *exec.Cmd) (stop func(), err error) {
	if err := child.Start(); err != nil {
		return nil, err
	}
	return sync.OnceFunc(func() {
		_ = child.Process.Kill()
		_ = child.Wait()
	}), nil
}
