package chrome

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Program is an installed browser.
type Program struct {
	Browser    string
	Executable string
}

// family says where one maker's browser is installed.
type family struct {
	name     string
	variable string
	commands []string
	macApp   string
	windows  string
	flatpak  string
}

// families lists the browsers in order of preference.
func families() []family {
	return []family{
		{"chrome", "CHROME_PATH", []string{"google-chrome", "google-chrome-stable", "chrome", "/opt/google/chrome/chrome"},
			"Google Chrome", `Google\Chrome\Application\chrome.exe`, "com.google.Chrome"},
		{"chromium", "CHROMIUM_PATH", []string{"chromium", "chromium-browser", "/usr/bin/chromium", "/snap/bin/chromium"},
			"Chromium", `Chromium\Application\chrome.exe`, "org.chromium.Chromium"},
		{"brave", "BRAVE_PATH", []string{"brave-browser", "brave", "/opt/brave.com/brave/brave", "/snap/bin/brave"},
			"Brave Browser", `BraveSoftware\Brave-Browser\Application\brave.exe`, "com.brave.Browser"},
		{"edge", "EDGE_PATH", []string{"microsoft-edge", "microsoft-edge-stable", "/opt/microsoft/msedge/msedge"},
			"Microsoft Edge", `Microsoft\Edge\Application\msedge.exe`, "com.microsoft.Edge"},
	}
}

// Find returns the named browser, or the best one that is installed if the name is empty.
func Find(browser string) (Program, error) { return find(browser, "") }

// find prefers a path in the environment, then the usual browser, then the order of families.
func find(browser, usual string) (Program, error) {
	wanted, err := choose(browser)
	if err != nil {
		return Program{}, err
	}
	if at := slices.IndexFunc(wanted, func(f family) bool { return f.name == usual }); at > 0 {
		wanted[0], wanted[at] = wanted[at], wanted[0]
	}
	for _, f := range wanted {
		if path := os.Getenv(f.variable); path != "" {
			return f.chosenBy(path)
		}
	}
	for _, f := range wanted {
		for _, place := range f.places(runtime.GOOS) {
			if executable, err := exec.LookPath(place); err == nil {
				return Program{Browser: f.name, Executable: executable}, nil
			}
		}
	}
	if browser != "" {
		return Program{}, fault.New("no_browser", "%s is not installed", wanted[0].name).
			WithHint("set %s to its executable, or leave out --browser", wanted[0].variable)
	}
	return Program{}, fault.New("no_browser", "none of Chrome, Chromium, Brave and Edge is installed").
		WithHint("%s    # or set CHROME_PATH", installCommand())
}

func choose(browser string) ([]family, error) {
	all := families()
	if browser == "" {
		return all, nil
	}
	for _, f := range all {
		if strings.EqualFold(f.name, browser) {
			return []family{f}, nil
		}
	}
	return nil, fault.New("bad_browser", "%s is not a browser that tabwire can start", quote.Text(browser)).
		WithHint("use --browser chrome, chromium, brave or edge")
}

// chosenBy never falls back: someone who names a browser must not get another.
func (f family) chosenBy(path string) (Program, error) {
	executable, err := exec.LookPath(path)
	if err != nil {
		return Program{}, fault.New("no_browser", "%s is %s, which is not a program", f.variable, quote.Text(path)).
			WithHint("set %s to the browser's executable, or unset it", f.variable)
	}
	return Program{Browser: f.name, Executable: executable}, nil
}

func (f family) places(system string) []string {
	var places []string
	switch system {
	case "darwin":
		inside := "/Applications/" + f.macApp + ".app/Contents/MacOS/" + f.macApp
		places = []string{inside, os.Getenv("HOME") + inside}
	case "windows":
		for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			if folder := os.Getenv(variable); folder != "" {
				places = append(places, filepath.Join(folder, f.windows))
			}
		}
	case "linux":
		userData := cmp.Or(os.Getenv("XDG_DATA_HOME"), os.Getenv("HOME")+"/.local/share")
		return slices.Concat(f.commands, []string{f.flatpak, userData + flatpakLaunchers + f.flatpak, "/var/lib" + flatpakLaunchers + f.flatpak})
	}
	return append(places, f.commands...)
}

func installCommand() string {
	for _, command := range []string{
		"sudo apt-get install chromium", "sudo dnf install chromium", "sudo pacman -S chromium",
		"sudo zypper install chromium", "sudo apk add chromium", "brew install --cask google-chrome", "winget install Google.Chrome",
	} {
		manager, _, _ := strings.Cut(strings.TrimPrefix(command, "sudo "), " ")
		if _, err := exec.LookPath(manager); err == nil {
			return command
		}
	}
	return "install Chrome or Chromium"
}
