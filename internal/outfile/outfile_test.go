package outfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func TestSafeName(t *testing.T) {
	for offered, want := range map[string]string{
		"résumé 2.pdf": "résumé 2.pdf", "../../up.txt": "up.txt", `C:\dir\a.txt`: "a.txt", ".bashrc": "bashrc", "-rf": "rf",
		"..": "download", "": "download", "a\x1b[2J\n.txt": "a_[2J_.txt", "gpj.\u202eexe": "gpj._exe", "nul.txt": "_nul.txt",
		"a.txt:stream": "a.txt_stream", strings.Repeat("é", 300) + ".tar.gz": strings.Repeat("é", 90) + ".tar.gz",
	} {
		if got := safeName(offered); got != want {
			t.Errorf("%q became %q, not %q", offered, got, want)
		}
	}
}

func TestAnyNameStaysInItsFolder(t *testing.T) {
	offered := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.SampledFrom([]rune(`./\ -a`))))
	for seed := range 500 {
		name := safeName(offered.Example(seed))
		if !filepath.IsLocal(name) || filepath.Base(name) != name || name[0] == '.' || name[0] == '-' || len(name) > 200 {
			t.Fatalf("unsafe name %q", name)
		}
	}
}

func save(t *testing.T, out string, content io.Reader) (Saved, error) {
	t.Helper()
	destination, err := Prepare(out)
	if err != nil {
		t.Fatal(err)
	}
	defer destination.Close()
	return destination.Save("a.txt", content)
}

func TestAnOfferedNameDoesNotFollowALink(t *testing.T) {
	folder, outside := t.TempDir(), filepath.Join(t.TempDir(), "outside")
	if err := os.Symlink(outside, filepath.Join(folder, "a.txt")); err != nil {
		t.Fatal(err)
	}
	saved, err := save(t, folder, strings.NewReader("new"))
	if _, missing := os.Stat(outside); err != nil || missing == nil || filepath.Base(saved.Path) != "a-1.txt" {
		t.Errorf("saved %v, %v", saved, err)
	}
}

func TestAFailureKeepsTheOldFileAndLeavesNoOther(t *testing.T) {
	folder, broken := t.TempDir(), errors.New("broken")
	path := filepath.Join(folder, "kept.txt")
	if _, err := save(t, path, strings.NewReader("old")); err != nil {
		t.Fatal(err)
	}
	_, err := save(t, path, io.MultiReader(strings.NewReader("half"), iotest.ErrReader(broken)))
	content, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(folder); !errors.Is(err, broken) || string(content) != "old" || len(files) != 1 {
		t.Errorf("error %v, content %q, files %v", err, content, files)
	}
}
