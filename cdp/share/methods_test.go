package share

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A call that is missing from the table fails only through a share, which most tests do not use.
func TestEveryCallOfTabwireHasARule(t *testing.T) {
	// These are made only on a managed browser, or are spared by what a share has on record.
	notThroughShare := []string{"Browser.close", "Extensions.loadUnpacked", "SystemInfo.getInfo"}
	call := regexp.MustCompile(`\.(?:Send|Call|Do|Once)\([^"\n]*"([A-Z]\w+\.[a-z]\w+)"`)
	found := 0
	for _, folder := range []string{"cdp", "commands", "refs", "session"} {
		err := filepath.WalkDir(filepath.Join("..", "..", folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			for _, match := range call.FindAllStringSubmatch(string(source), -1) {
				if found++; ruleFor(match[1]).effect == unlisted && !slices.Contains(notThroughShare, match[1]) {
					t.Errorf("%s calls %s, which needs a row in cdp/share/methods.go", path, match[1])
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if found < 100 {
		t.Errorf("found only %d calls", found)
	}
}
