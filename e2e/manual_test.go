package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tabwire/e2e/harness"
)

// manual has the text of the README, the changelog and each page in docs, by its path.
func manual(t *testing.T) map[string]string {
	pages := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(harness.Root(), pattern))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages[path] = string(text)
		}
	}
	return pages
}

func withoutCode(page string) string {
	return regexp.MustCompile("(?s)```.*?```").ReplaceAllString(page, "")
}

// anchors are those that GitHub gives a page's headings.
func anchors(page string) []string {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	var found []string
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(withoutCode(page), -1) {
		found = append(found, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return found
}

func TestManualLinksResolve(t *testing.T) {
	pages := manual(t)
	relativeLink := regexp.MustCompile(`(?:\]\(|src=")([^:#)" ]*)(?:#([^)]+))?[)"]`)
	linked := map[string]bool{filepath.Join(harness.Root(), "README.md"): true}
	for path, page := range pages {
		for _, link := range relativeLink.FindAllStringSubmatch(withoutCode(page), -1) {
			target, anchor := path, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
				linked[target] = true
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", filepath.Base(path), link[1])
			} else if anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s links to %s#%s, and there is no such heading", filepath.Base(path), link[1], anchor)
			}
		}
	}
	for path := range pages {
		if !linked[path] {
			t.Errorf("nothing links to %s", filepath.Base(path))
		}
	}
}

// The manual is to be read, so a new feature makes room for itself. The generated pages are for look-up.
func TestManualStaysShort(t *testing.T) {
	const maxWords = 22_000
	words := 0
	for path, page := range manual(t) {
		if !slices.Contains([]string{"commands.md", "errors.md", "CHANGELOG.md"}, filepath.Base(path)) {
			words += len(strings.Fields(page))
		}
	}
	if words > maxWords {
		t.Errorf("the written pages have %d words, which is over %d: leave out what users need not know", words, maxWords)
	}
}
