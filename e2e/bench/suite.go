package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"tabwire/cdp/chrome"
	"tabwire/e2e/giteasuite"
	"tabwire/e2e/harness"
)

const (
	suiteRepeats = 20
	suiteRounds  = 3
)

// compareSuites records ten playbooks on Gitea, and times them beside Playwright Test running their export.
func (b *bench) compareSuites() {
	cli, _, names := b.recordSuite()
	binary := b.binary()
	b.exportSuite(cli, names)
	// Playwright Test starts a browser for each run, so the like figure has that too.
	tabwire := func() {
		b.runIn(cli, binary, giteasuite.Command()...)
		b.runIn(cli, binary, "quit")
	}
	cli.Run("quit")
	took := b.raceFor(min(b.runs, suiteRounds), tabwire, b.playwrightTest(cli, "plain"), b.playwrightTest(cli, "lean", chrome.WithoutAddressBarPages))
	b.note(result{work: "As Playwright starts it", tabwire: ms(took[0]), playwright: ms(took[1])})
	b.note(result{work: "With tabwire's flag", tabwire: ms(took[0]), playwright: ms(took[2])})
}

// checkSuite ends the benchmark unless the suite passes every time, and fails rightly on each breakage.
func (b *bench) checkSuite() {
	cli, gitea, _ := b.recordSuite()
	for range suiteRepeats {
		cli.Run(giteasuite.Command()...)
	}
	fmt.Printf("%d runs passed, with no retries\n", suiteRepeats)
	for _, breakage := range giteasuite.Breakages {
		giteasuite.RunBroken(b, cli, gitea, breakage)
		fmt.Printf("%s: %s failed, and the first screen says %q\n", breakage.Name, strings.Join(breakage.Fails, ", "), breakage.Cause)
	}
}

func (b *bench) recordSuite() (*harness.CLI, *harness.Gitea, []string) {
	cli := harness.NewCLI(b, nil)
	gitea, names := giteasuite.Record(b, cli)
	return cli, gitea, names
}

func (b *bench) exportSuite(cli *harness.CLI, names []string) {
	for _, name := range names {
		cli.Run("playbook", "export", filepath.Join(giteasuite.Folder, name+".yaml"), "--out", filepath.Join("exported", name+".spec.ts"))
	}
	cli.Run("state", "export", giteasuite.State, "login.json", "--format", "playwright")
	b.check(os.Symlink(filepath.Dir(harness.Package(b, "playwright")), filepath.Join(cli.Dir, "node_modules")))
}

// playwrightTest returns the job that runs the export, with the same Chromium, login and number of workers.
func (b *bench) playwrightTest(cli *harness.CLI, name string, flags ...string) func() {
	browser, err := chrome.Find("")
	b.check(err)
	config, err := json.Marshal(map[string]any{
		"testDir": "exported", "workers": 2, "reporter": "dot",
		"use": map[string]any{"storageState": "login.json", "launchOptions": map[string]any{"executablePath": browser.Executable, "args": append(harness.LoopbackFlags(), flags...)}},
	})
	b.check(err)
	file := name + ".config.mjs"
	b.check(os.WriteFile(filepath.Join(cli.Dir, file), append([]byte("export default "), config...), 0o600))
	return func() { b.runIn(cli, "node", "node_modules/@playwright/test/cli.js", "test", "--config", file) }
}

func (b *bench) runIn(cli *harness.CLI, program string, args ...string) {
	command := exec.Command(program, args...)
	command.Dir, command.Env = cli.Dir, cli.Env
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", command, err, output)
	}
}
