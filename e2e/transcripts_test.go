package e2e

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"tabwire/e2e/harness"
)

var updateTranscripts = flag.Bool("update-transcripts", false, "write what the commands print into the documents")

const (
	// What the documents show in place of the test's own site and folder.
	shownHost   = "localhost:8000"
	shownFolder = "/src/tabwire"
	// shownHostedBrowser stands for a browser of the test's.
	shownHostedBrowser = "wss://browser.example"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	// varying is what differs between two runs: times, dates, tab ids, refs, and places and sizes that depend on the fonts.
	// A command that names a ref is still checked, by the element that its output describes.
	varying = regexp.MustCompile(`\b[\d.]+ ?m?s\b|\d{4}-\d\d-\d\dT[\d:]+Z|\b[0-9A-F]{8}\b|\be\d+\b|at: \[\d+, \d+\]|\d+x\d+ at [\d.]+,[\d.]+`)
)

// TestTranscripts runs a document's console blocks in order, as a reader would in a checkout with examples/demo
// served at localhost:8000, and wants the output that they show.
func TestTranscripts(t *testing.T) {
	for _, document := range []string{
		"README.md", "skills/tabwire/SKILL.md", "docs/tutorial.md", "docs/recipes.md",
		"docs/pages.md", "docs/reading.md", "docs/batches.md", "docs/playbooks.md", "docs/recording.md",
	} {
		t.Run(document, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(harness.Root(), document)
			text, err := os.ReadFile(path)
			if err != nil || !consoleBlock.Match(text) {
				t.Fatalf("there is no transcript (%v)", err)
			}
			reader := newReader(t)
			updated := consoleBlock.ReplaceAllStringFunc(string(text), func(block string) string {
				return "```console\n" + reader.follow(consoleBlock.FindStringSubmatch(block)[1]) + "```"
			})
			if *updateTranscripts {
				if err := os.WriteFile(path, []byte(updated), 0o600); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

// reader types a document's commands into a shell.
type reader struct {
	t   *testing.T
	cli *harness.CLI
	// toReal and toShown turn a document's addresses into the test's, and back.
	toReal, toShown *strings.Replacer
}

func newReader(t *testing.T) *reader {
	demo := filepath.Join(harness.Root(), "examples", "demo")
	host := strings.TrimPrefix(harness.NewSite(t, demo).OtherURL, "http://")
	cli := harness.NewCLI(t, nil)
	cli.Env = append(cli.Env, "PATH="+filepath.Dir(harness.Binary(t))+string(filepath.ListSeparator)+os.Getenv("PATH"))
	r := &reader{
		t: t, cli: cli,
		toReal:  strings.NewReplacer(shownHost, host),
		toShown: strings.NewReplacer(host, shownHost, cli.Dir, shownFolder),
	}
	r.copyFolder(demo, filepath.Join(cli.Dir, "examples", "demo"))
	return r
}

func (r *reader) copyFolder(from, to string) {
	err := os.MkdirAll(to, 0o700)
	names, _ := fs.Glob(os.DirFS(from), "*")
	for _, name := range names {
		var text []byte
		if text, err = os.ReadFile(filepath.Join(from, name)); err == nil {
			err = os.WriteFile(filepath.Join(to, name), []byte(r.toReal.Replace(string(text))), 0o600)
		}
		if err != nil {
			break
		}
	}
	if err != nil {
		r.t.Fatal(err)
	}
}

// follow runs one block's commands, and returns the block with any output that differs replaced.
func (r *reader) follow(block string) string {
	var updated strings.Builder
	for _, step := range strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")[1:] {
		line, shown, _ := strings.Cut(step, "\n")
		got := strings.TrimRight(r.toShown.Replace(r.run(r.toReal.Replace(line))), "\n")
		if varying.ReplaceAllString(got, "") != varying.ReplaceAllString(shown, "") {
			if !*updateTranscripts {
				r.t.Errorf("$ %s\n%s\nbut the document shows:\n%s", line, got, shown)
			}
			shown = got
		}
		updated.WriteString(strings.TrimSuffix("$ "+line+"\n"+shown, "\n") + "\n")
	}
	return updated.String()
}

// provideBrowser does what a document leaves to its reader: sharing a tab of their own, or renting a browser.
func (r *reader) provideBrowser(assignment string) {
	switch {
	case assignment == "TABWIRE_CDP=shared":
		own := harness.Headless(r.t)
		own.OpenTab(r.t, r.toReal.Replace("http://"+shownHost+"/shop.html"))
		harness.StartShare(r.t, r.cli.Command("share", "--cdp", own.URL(), "-m", "Cart")).Await(r.t, "sharing ")
	case strings.HasPrefix(assignment, "TABWIRE_CDP="+shownHostedBrowser):
		r.cli.Env = append(r.cli.Env, "TABWIRE_CDP="+harness.Headless(r.t).URL())
	}
}

func (r *reader) run(line string) string {
	if assignments, isExport := strings.CutPrefix(line, "export "); isExport {
		words, err := shellquote.Split(assignments)
		if err != nil {
			r.t.Fatal(err)
		}
		r.cli.Env = append(r.cli.Env, words...)
		r.provideBrowser(words[0])
		return ""
	}
	shell := exec.Command("sh", "-c", line)
	shell.Dir, shell.Env = r.cli.Dir, r.cli.Env
	output, err := shell.CombinedOutput()
	if exit := harness.ExitStatus(r.t, err); exit != 0 && !strings.Contains(string(output), "error: ") {
		r.t.Errorf("$ %s\nexits %d, and shows no error:\n%s", line, exit, output)
	}
	return string(output)
}
