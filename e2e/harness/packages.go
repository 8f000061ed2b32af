package harness

import (
	"os"
	"path/filepath"
)

// Package returns the folder of an npm package that e2e/packages lists.
func Package(t T, name string) string {
	t.Helper()
	folder := filepath.Join(Root(), "e2e", "packages", "node_modules", name)
	if _, err := os.Stat(folder); err != nil {
		t.Fatalf("this test needs %s: run `make test-tools` (%v)", name, err)
	}
	return folder
}
