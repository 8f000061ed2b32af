package scenario

import (
	"os"
	"os/exec"
	"slices"

	"github.com/rogpeppe/go-internal/testscript"

	"tabwire/e2e/harness"
)

// everyScenarioShares is set to run all scenarios through tabwire share --all.
func everyScenarioShares() bool { return os.Getenv("TABWIRE_TEST_SHARE") != "" }

// startShare shares the scenario's browser, in place of any earlier share.
func (w *world) startShare(t harness.T, tabwireHome string, args ...string) {
	if w.share != nil {
		w.share.Kill()
	}
	command := exec.Command(harness.Binary(t), slices.Concat([]string{"share", "--cdp", w.Browser.URL()}, args)...)
	command.Env = []string{"TABWIRE_HOME=" + tabwireHome}
	w.share = harness.StartShare(t, command)
	w.share.Await(t, "sharing ")
}

func runShare(ts *testscript.TestScript, args []string) {
	own, t := worldOf(ts), harnessT(ts)
	switch args[0] {
	case "await":
		own.share.Await(t, args[1])
	case "interrupt":
		if exit := own.share.Interrupt(t); exit != 0 {
			ts.Fatalf("tabwire share ended with %d", exit)
		}
	case "kill":
		own.share.Kill()
	default:
		own.startShare(t, ts.Getenv("TABWIRE_HOME"), args...)
		ts.Setenv("TABWIRE_CDP", "shared")
	}
	_, _ = ts.Stdout().Write([]byte(own.share.Output()))
}
