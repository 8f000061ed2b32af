package lexicon

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tabwire/internal/phrase"
)

func keysOf(t *testing.T, path string) (keys []string) {
	content, err := files.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		key, phrases, _ := strings.Cut(line, ":")
		keys = append(keys, key)
		for written := range strings.SplitSeq(phrases, "|") {
			pattern := phrase.ParsePattern(written).String()
			if strings.Trim(pattern, "*_ ") == "" || regexp.MustCompile(`(^| )\*( |$)|\S\*\S|\S_|_\S`).MatchString(pattern) {
				t.Errorf("%s, %s: %q is no phrase", path, key, written)
			}
		}
	}
	return keys
}

func TestEachLanguageHasEachIntent(t *testing.T) {
	paths, _ := fs.Glob(files, "languages/*.txt")
	if len(paths) < 25 {
		t.Fatalf("there are %d languages", len(paths))
	}
	english := keysOf(t, "languages/en.txt")
	for _, path := range paths {
		if keys := keysOf(t, path); !slices.Equal(keys, english) {
			t.Errorf("%s has the keys\n%v\nand English has\n%v", path, keys, english)
		}
	}
}

func TestIntentsAndKeysAgree(t *testing.T) {
	source, err := os.ReadFile("intents.go")
	if err != nil {
		t.Fatal(err)
	}
	var declared []string
	for _, found := range regexp.MustCompile(`(?m)[=+] " ?([a-z-]+)"$`).FindAllSubmatch(source, -1) {
		declared = append(declared, string(found[1]))
	}
	written := append(keysOf(t, "languages/en.txt"), keysOf(t, "markup.txt")...)
	slices.Sort(declared)
	if slices.Sort(written); !slices.Equal(declared, written) {
		t.Errorf("intents.go has\n%v\nand the files have\n%v", declared, written)
	}
}

// All languages are tried at once, so a word of one can spoil a phrase of another.
func TestNoPhraseMeansItsOpposite(t *testing.T) {
	for intent, opposites := range map[Intent][]Intent{
		Accept: {Reject, Not, Pay}, OK: {Reject, Pay, Delete}, Close: {Command, Accept}, NotNow: {Accept, Pay, Delete}, No: {Accept, Command},
		Reject: {Pay}, NextPage: {Command, LastPage}, Next: {Command, LastPage}, LoadMore: {Command}, LogOut: {LoggedInAs},
		NextMonth: {PreviousMonth}, Upload: {Delete, Pay}, Success: {Failure},
	} {
		for _, pattern := range (question{intent: intent}).patterns() {
			text := Of(pattern.String())
			if !text.Has(intent) {
				t.Errorf("%q is not found as %s", text, intent)
			}
			for _, opposite := range opposites {
				if text.Has(opposite) {
					t.Errorf("%q of %s also says %s", text, intent, opposite)
				}
			}
		}
	}
}

func TestKnows(t *testing.T) {
	for tag, want := range map[string]bool{"pt-BR": true, "ZH_tw": true, "no": true, "sw": false, "": false, "../markup": false} {
		if Knows(tag) != want {
			t.Errorf("Knows(%q) is not %v", tag, want)
		}
	}
}

func TestOfMarkup(t *testing.T) {
	if text := OfMarkup("/account/signOut.do"); !text.Has(LogoutPath) || text.Has(LoginPath) {
		t.Errorf("%q is not read as a way to log out", text)
	}
}
