package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tabwire/cdp/chrome"
	"tabwire/e2e/harness"
)

// An exported test does what its playbook does, and fails where that fails.
func TestExportedTestsAgreeWithReplay(t *testing.T) {
	site := harness.NewSite(t, "testdata/export")
	cli := harness.NewCLI(t, harness.Headless(t))
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	must(os.CopyFS(cli.Dir, os.DirFS("testdata/export")))
	cli.Run("replay", "passes.yaml", "--var", "base_url="+site.URL, "--var", "password=open-sesame")
	replayed := site.TakeNotes()
	if said := cli.Run("playbook", "export", "passes.yaml", "--format", "playwright", "--out", "a.spec.ts"); !strings.Contains(said, "VAR_PASSWORD=") {
		t.Errorf("it does not ask for the password: %s", said)
	}
	cli.Run("-s", "phone", "replay", "phone.yaml", "--var", "base_url="+site.URL)
	site.TakeNotes()
	cli.Run("playbook", "export", "phone.yaml", "--out", "c.spec.ts")
	// Each has the last step of a playbook, and what the failure of its test must say.
	failing := [][2]string{
		{`{action: assert, selector: "#status", text: Saved, timeout: 200}`, "toBeVisible"},
		{`{action: assert, selector: text=Pay, state: hidden, timeout: 200}`, "toHaveCount"},
		{`{action: assert, text: Ordered today, not: true, timeout: 200}`, "the page shows Ordered today"},
		{`{action: assert, selector: "#absent", regex: x, not: true, timeout: 200}`, "toBeVisible"},
		{`{action: click, selector: text=Order}`, "got 500"},
		{`{action: group, optional: true, steps: [{action: is, state: enabled, selector: "#absent"}]}`, "was not converted"},
		{`{action: screenshot, compare: base.png}`, "by toHaveScreenshot"},
		{`{action: emulate, network: 3g}`, "its network has no equal"},
	}
	for i, each := range failing {
		name := fmt.Sprintf("b%d", i)
		must(os.WriteFile(filepath.Join(cli.Dir, name+".yaml"), []byte("steps: [{action: navigate, url: '/shop.html?_status=500', expect_status: 500}, "+each[0]+"]"), 0o600))
		cli.Run("playbook", "export", name+".yaml", "--out", name+".spec.ts")
	}

	browser, err := chrome.Find("")
	must(err)
	config, _ := json.Marshal(map[string]any{
		"workers": 1, "reporter": "json", "use": map[string]any{"launchOptions": map[string]any{"executablePath": browser.Executable, "args": harness.LoopbackFlags()}},
	})
	must(os.WriteFile(filepath.Join(cli.Dir, "playwright.config.mjs"), append([]byte("export default "), config...), 0o600))
	must(os.Symlink(filepath.Dir(harness.Package(t, "playwright")), filepath.Join(cli.Dir, "node_modules")))
	run := exec.Command("node", "node_modules/@playwright/test/cli.js", "test")
	run.Dir, run.Env = cli.Dir, slices.Concat(cli.Env, []string{"BASE_URL=" + site.URL, "VAR_PASSWORD=open-sesame"})
	report, _ := run.Output() // Some of the tests fail.
	results := gjson.GetBytes(report, "suites.#.specs.0.tests.0.results.0").Array()
	if len(results) != 2+len(failing) {
		t.Fatalf("the tests did not run: %s", report)
	}
	if notes := site.TakeNotes(); results[0].Get("status").Str != "passed" || len(replayed) < 10 || !slices.Equal(notes[:min(len(notes), len(replayed))], replayed) {
		t.Errorf("the test did %q, and the playbook %q: %s", notes, replayed, results[0].Get("errors"))
	}
	if phone := results[len(results)-1]; phone.Get("status").Str != "passed" {
		t.Errorf("the test under emulation failed: %s", phone.Get("errors"))
	}
	for i, each := range failing {
		if errors := results[i+1].Get("errors.#.message").Raw; !strings.Contains(errors, each[1]) {
			t.Errorf("%s should fail with %q: %s", each[0], each[1], errors)
		}
	}
}
