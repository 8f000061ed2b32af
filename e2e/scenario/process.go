package scenario

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"tabwire/e2e/harness"
)

// noTabwireProcess looks for the binary among the processes that have this scenario's environment. It needs /proc.
func noTabwireProcess(ts *testscript.TestScript, _ []string) {
	processes, err := filepath.Glob("/proc/[0-9]*")
	ts.Check(err)
	for _, process := range processes {
		if executable, _ := os.Readlink(process + "/exe"); executable != harness.Binary(harnessT(ts)) {
			continue
		}
		if environment, _ := os.ReadFile(process + "/environ"); bytes.Contains(environment, []byte("WORK="+ts.Getenv("WORK")+"\x00")) {
			ts.Fatalf("tabwire is still running as %s", process)
		}
	}
}
