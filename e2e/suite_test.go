package e2e

import (
	"strings"
	"testing"

	"tabwire/e2e/giteasuite"
	"tabwire/e2e/harness"
)

// make repeat-suite runs the same suite twenty times, and on each breakage alone.
func TestARecordedSuiteOnGitea(t *testing.T) {
	cli := harness.NewCLI(t, harness.Headless(t))
	gitea, _ := giteasuite.Record(t, cli)
	if said := cli.Run(giteasuite.Command("--strict")...); !strings.Contains(said, "10 tests: 10 passed") {
		t.Fatal(said)
	}
	giteasuite.RunBroken(t, cli, gitea, giteasuite.Breakages...)
}
