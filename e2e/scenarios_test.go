// Package e2e tests the tabwire binary against a real Chromium. See docs/testing.md.
package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"tabwire/e2e/harness"
	"tabwire/e2e/scenario"
)

func TestMain(m *testing.M) { harness.Main(m) }

func TestScenarios(t *testing.T) {
	topics, err := os.ReadDir("scenarios")
	if err != nil {
		t.Fatal(err)
	}
	for _, topic := range topics {
		t.Run(topic.Name(), func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Dir:                filepath.Join("scenarios", topic.Name()),
				Setup:              scenario.Setup,
				Cmds:               scenario.Commands(),
				Condition:          scenario.Condition,
				RequireUniqueNames: true,
			})
		})
	}
}
