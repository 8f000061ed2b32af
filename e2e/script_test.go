package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"tabwire/e2e/harness"
)

// The in-page files share one scope, where a second op or function of the same name would silently win.
func TestInPageNamesAreUnique(t *testing.T) {
	declaration := regexp.MustCompile(`(?m)^(?:(?:async )?function\*? |const |let |class )(\w+)|^(ops\.\w+) =`)
	core, _ := filepath.Glob(filepath.Join(harness.Root(), "refs", "js", "*.js"))
	extras, _ := filepath.Glob(filepath.Join(harness.Root(), "refs", "js", "*", "*.js"))
	if len(core) != 1 {
		t.Errorf("only the bridge may lie outside a topic folder, or it is not installed: %q", core)
	}
	declaredIn := map[string]string{}
	for _, path := range append(core, extras...) {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range declaration.FindAllStringSubmatch(string(source), -1) {
			name := match[1] + match[2]
			if earlier := declaredIn[name]; earlier != "" {
				t.Errorf("%s is declared in both %s and %s", name, filepath.Base(earlier), filepath.Base(path))
			}
			declaredIn[name] = path
		}
	}
	if declaredIn["ops.find"] == "" {
		t.Error("the script was not found")
	}
}
