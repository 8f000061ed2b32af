package version

import (
	"os"
	"regexp"
	"testing"
)

func TestOtherFilesNameThisVersion(t *testing.T) {
	for file, first := range map[string]string{"CHANGELOG.md": `(?m)^## (\d\S*)`, ".claude-plugin/plugin.json": `"version": "(.*?)"`} {
		text, err := os.ReadFile("../../" + file)
		if named := regexp.MustCompile(first).FindSubmatch(text); err != nil || named == nil || string(named[1]) != Number {
			t.Errorf("%s has %q, want %s (%v)", file, named, Number, err)
		}
	}
}
