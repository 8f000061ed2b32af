package e2e

import (
	"bytes"
	"encoding/base64"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"tabwire/commands"
	"tabwire/commands/grammar"
	"tabwire/commands/verb"
	"tabwire/e2e/harness"
)

// Each marker starts with a run that URLs, JSON and HTML leave as it is, so that one search finds all those forms.
const (
	markerTyped      = `Zq1typed7x "&<é>+/ end`
	markerHeader     = `Zq2header7x+/=`
	markerPlaybook   = `Zq3playbook7x &'end`
	markerAnswer     = `Zq4answer7x`
	markerPassphrase = `Zq5phrase7x`
	markerRun        = 10
)

// TestNoVerbShowsASecret gives secrets to a page that repeats them wherever it can, runs every verb in new processes,
// and searches all output and all files. A new verb needs a line in testdata/markers/commands.txt.
func TestNoVerbShowsASecret(t *testing.T) {
	t.Parallel()
	folder, err := filepath.Abs("testdata/markers")
	if err != nil {
		t.Fatal(err)
	}
	site, cli := harness.NewSite(t, folder), harness.NewCLI(t, nil)
	harness.MountLogins(site)
	cli.Env = append(cli.Env, "HOME="+cli.Dir, "TYPED="+markerTyped, "HEADER="+markerHeader, "PLAYBOOK="+markerPlaybook,
		"TABWIRE_PASSPHRASE="+markerPassphrase, "TABWIRE_PASSWORD="+harness.LoginPassword, "SEED="+harness.LoginSeed)
	script, err := os.ReadFile(filepath.Join(folder, "commands.txt"))
	if err != nil {
		t.Fatal(err)
	}
	ran, masks := map[string]bool{}, 0
	for line := range strings.Lines(strings.NewReplacer("$SITE", site.URL, "$HERE", folder).Replace(string(script))) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		name, output := runMarkerLine(t, cli, line)
		ran[name], masks = true, masks+strings.Count(output, "***")
		searchForMarkers(t, "the output of "+line, []byte(output))
		searchFiles(t, cli)
	}
	for _, row := range commands.Table().Verbs() {
		if !ran[row.Name] {
			t.Errorf("testdata/markers/commands.txt never runs %s", row.Name)
		}
	}
	if requests := strings.Join(site.Requests(), "\n"); masks < len(ran) || !strings.Contains(requests, markerTyped[:markerRun]) {
		t.Errorf("the page did not spread the secrets: %d masks", masks)
	}
}

// runMarkerLine runs a line, which starts with ! if it must fail, and then again for JSON and a protocol trace.
func runMarkerLine(t *testing.T, cli *harness.CLI, line string) (name, output string) {
	t.Helper()
	words, err := shellquote.Split(strings.TrimPrefix(line, "!"))
	if err != nil {
		t.Fatal(err)
	}
	call, err := grammar.NewParser(commands.Table()).Line(words, verb.Options{})
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	for round, flags := range [][]string{nil, {"--json", "--debug", "--timeout=2s"}} {
		command := cli.Command(append(flags, words...)...)
		if command.Stdin = strings.NewReader(markerAnswer + "\n"); call.Verb.Name == "pipe" {
			command.Stdin = strings.NewReader("read\n")
		}
		printed, err := command.CombinedOutput()
		if round == 0 && (err != nil) != (line[0] == '!') {
			t.Errorf("%s: %v\n%s", line, err, printed)
		}
		output += string(printed)
	}
	return call.Verb.Name, output
}

func searchFiles(t *testing.T, cli *harness.CLI) {
	t.Helper()
	err := filepath.WalkDir(cli.Dir, func(path string, entry fs.DirEntry, err error) error {
		// The browser's own folders are its affair, and change while they are read.
		if slices.Contains([]string{"data", ".config", ".cache", ".pki", ".local"}, filepath.Base(path)) {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		searchForMarkers(t, path, append(content, path...))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func searchForMarkers(t *testing.T, where string, content []byte) {
	t.Helper()
	for _, marker := range []string{markerTyped, markerHeader, markerPlaybook, markerAnswer, markerPassphrase, harness.LoginSeed} {
		run := marker[:markerRun]
		forms := []string{run}
		for offset := range 3 {
			// Whole groups of three bytes have the same base64 whatever stands around them.
			forms = append(forms, base64.StdEncoding.EncodeToString([]byte(run[offset:offset+6])))
		}
		for _, form := range forms {
			if at := bytes.Index(content, []byte(form)); at >= 0 {
				t.Errorf("%s holds a secret: %q", where, content[max(at-120, 0):min(at+80, len(content))])
				return
			}
		}
	}
}
