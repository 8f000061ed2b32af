package chrome

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tabwire/internal/fault"
)

// install puts programs of these names alone on PATH, and clears the variables that name a browser.
func install(t *testing.T, names ...string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	t.Setenv("PATH", dir)
	for _, f := range families() {
		t.Setenv(f.variable, "")
	}
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestFindPrefersTheVariableThenTheUsualBrowser(t *testing.T) {
	dir := install(t, "google-chrome", "microsoft-edge", "mine")
	expect := func(browser, usual, want string) {
		t.Helper()
		if got, err := find(browser, usual); got.Browser != want {
			t.Errorf("find(%q, %q) = %v, %v; want %s", browser, usual, got, err, want)
		}
	}
	expect("", "", "chrome")
	expect("", "edge", "edge")
	expect("Edge", "chrome", "edge")
	t.Setenv("BRAVE_PATH", filepath.Join(dir, "mine"))
	expect("", "edge", "brave")
	expect("chrome", "", "chrome")
	t.Setenv("BRAVE_PATH", filepath.Join(dir, "missing"))
	expect("", "", "")
}

func TestPlacesOnOtherSystems(t *testing.T) {
	t.Setenv("ProgramFiles", `C:\Program Files`)
	chrome := families()[0]
	if got := chrome.places("darwin")[0]; got != "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" {
		t.Errorf("macOS: %s", got)
	}
	if got := chrome.places("windows")[0]; !strings.HasPrefix(got, `C:\Program Files`) || !strings.HasSuffix(got, `Application\chrome.exe`) {
		t.Errorf("Windows: %s", got)
	}
}

func TestSandboxIsOffOnlyForRoot(t *testing.T) {
	for _, asRoot := range []bool{false, true} {
		if off := slices.Contains(arguments(Instance{}, "data", trust{}, asRoot), "--no-sandbox"); off != asRoot {
			t.Errorf("as root: %t, --no-sandbox: %t", asRoot, off)
		}
	}
}

func TestFlagsAreShellWords(t *testing.T) {
	install(t, "google-chrome")
	t.Setenv(FlagsVariable, `--lang=de '--user-agent=A B, $HOME'`)
	inst, err := Options{Settings: Settings{Flags: []string{"--mute-audio"}}}.plan("", Settings{})
	if want := []string{"--lang=de", "--user-agent=A B, $HOME", "--mute-audio"}; !slices.Equal(inst.Flags, want) {
		t.Errorf("got %q, %v", inst.Flags, err)
	}
	for _, bad := range []string{`--lang='de`, "--user-agent=A B", "--user-data-dir=x", "--remote-debugging-pipe"} {
		t.Setenv(FlagsVariable, bad)
		if _, err := (Options{}).plan("", Settings{}); !fault.Is(err, "bad_browser") {
			t.Errorf("%s: got %v", bad, err)
		}
	}
}
