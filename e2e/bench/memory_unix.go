//go:build unix

package main

import (
	"fmt"
	"os"
	"runtime"
	"syscall"
)

func peakMegabytes(state *os.ProcessState) string {
	usage, _ := state.SysUsage().(*syscall.Rusage)
	unit := 1024.0
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return fmt.Sprintf("%.0f", float64(usage.Maxrss)*unit/1e6)
}
