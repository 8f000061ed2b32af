package fault

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/errors.md")

// productSource is the Go and the in-page script, without their tests.
func productSource(t *testing.T) string {
	var source strings.Builder
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if name := entry.Name(); entry.IsDir() && (name == "e2e" || name == "dist" || name == ".cache" || name == ".git") {
			return filepath.SkipDir
		}
		if regexp.MustCompile(`\.(go|js)$`).MatchString(path) && !regexp.MustCompile(`[_.]test\.`).MatchString(path) {
			text, _ := os.ReadFile(path)
			source.Write(text)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return source.String()
}

func TestTheRegistryHasEachCodeThatIsUsedAndNoOther(t *testing.T) {
	source := productSource(t)
	var registered []string
	for line := range strings.Lines(codes) {
		code, _, _ := strings.Cut(line, " ")
		// The verb "is" puts its codes together.
		if !strings.Contains(source, `"`+code+`"`) && code != "not_checked" && code != "not_enabled" {
			t.Errorf("nothing gives %s", code)
		}
		registered = append(registered, code)
	}
	if !slices.IsSorted(registered) || len(slices.Compact(slices.Clone(registered))) != len(registered) {
		t.Error("codes.txt must be in order, with each code once")
	}
	uses := regexp.MustCompile(`(?:fault\.New|new OpError|wrongKind)\("(\w+)",|\.add\([^"\n]*, "([a-z]+_[a-z_]+)"|[cC]ode\w* += "([a-z]+_[a-z_]+)"|fault\.Is\([^"\n]*"(\w+)"`)
	for _, use := range uses.FindAllStringSubmatch(source, -1) {
		if code := strings.Join(use[1:], ""); !slices.Contains(registered, code) {
			t.Errorf("add %s to codes.txt", code)
		}
	}
}

func TestACodeDecidesItsStatus(t *testing.T) {
	for code, exit := range map[string]int{"already_recording": 1, "drift": 2, "bad_usage": 3, "no_tab": 4, "auth_required": 7, "interrupted": 130} {
		if got := New(code, "message").Exit; got != exit {
			t.Errorf("%s gives %d, not %d", code, got, exit)
		}
	}
}

const referenceHead = `# Error codes

Each error has a code, in brackets after its message and as ~error.code~ with ~--json~. The code decides the exit status.
~tabwire help CODE~ explains one.

| Status | Meaning |
|--:|---|
| 1 | An action, check or playbook did not succeed |
| 2 | A playbook passed, but its page has changed |
| 3 | The command or a file is invalid, and nothing was done |
| 4 | The browser or tab is missing, ambiguous or silent |
| 7 | A login is needed |
| 130 | Interrupted |

A batch or playbook keeps the code of the step that failed. Its status is 3 for whatever is found before anything runs,
and never 3 once a step has run. A frame or pop-up that a playbook's step does not find gives 1.

| Code | Status | Meaning |
|---|--:|---|
`

func TestReference(t *testing.T) {
	const path = "../../docs/errors.md"
	page := strings.ReplaceAll(referenceHead, "~", "`")
	for line := range strings.Lines(codes) {
		fields := strings.SplitN(strings.TrimSpace(line), " ", 3)
		page += fmt.Sprintf("| `%s` | %s | %s |\n", fields[0], fields[1], strings.TrimSuffix(fields[2], "."))
	}
	if *update {
		_ = os.WriteFile(path, []byte(page), 0o600)
	}
	if written, _ := os.ReadFile(path); string(written) != page {
		t.Error("docs/errors.md is stale: run make docs")
	}
}
