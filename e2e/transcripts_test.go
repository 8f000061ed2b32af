package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"tabwire/e2e/harness"
)

// TestTranscripts runs a document's console blocks in order, with examples/demo served at localhost:8000,
// and wants exactly the output that they show.
func TestTranscripts(t *testing.T) {
	for _, document := range []string{"README.md", "skills/tabwire/SKILL.md"} {
		t.Run(document, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(filepath.Join(harness.Root(), document))
			if err != nil {
				t.Fatal(err)
			}
			site := harness.NewSite(t, filepath.Join(harness.Root(), "examples", "demo"))
			transcript := "\n"
			for _, block := range regexp.MustCompile("(?s)```console\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
				transcript += strings.ReplaceAll(block[1], "localhost:8000", strings.TrimPrefix(site.OtherURL, "http://"))
			}
			replayTranscript(t, harness.NewCLI(t, harness.Headless(t)), transcript)
		})
	}
}

func replayTranscript(t *testing.T, cli *harness.CLI, transcript string) {
	t.Helper()
	steps := strings.Split(transcript, "\n$ tabwire ")[1:]
	if len(steps) == 0 {
		t.Fatal("there is no transcript")
	}
	for _, step := range steps {
		line, shown, _ := strings.Cut(step, "\n")
		words, err := shellquote.Split(line)
		if err != nil {
			t.Fatal(err)
		}
		outcome := cli.Try(words...)
		if got := strings.TrimSpace(outcome.Stdout + outcome.Stderr); got != strings.TrimSpace(shown) {
			t.Errorf("$ tabwire %s\n%s\nbut the document shows:\n%s", line, got, shown)
		}
	}
}
