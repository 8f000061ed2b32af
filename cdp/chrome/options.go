package chrome

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// FlagsVariable holds extra browser flags, as shell words.
const FlagsVariable = "TABWIRE_BROWSER_FLAGS"

// Options says how to start a browser. The zero value starts the usual one, headed where there is a display.
type Options struct {
	Headed, Headless bool
	Browser          string
	Flags            []string
}

// check refuses options that no browser could satisfy.
func (o Options) check() error {
	if o.Headed && o.Headless {
		return fault.New("bad_usage", "a browser cannot be both --headed and --headless").WithHint("leave one of them out")
	}
	if _, err := choose(o.Browser); err != nil {
		return err
	}
	return checkFlags(o.Flags)
}

// unmetBy says how a running browser differs from what was asked for, or "" if it does not.
func (o Options) unmetBy(inst Instance) string {
	switch {
	case o.Headed && inst.Headless:
		return "headless"
	case o.Headless && !inst.Headless:
		return "headed"
	case o.Browser != "" && !strings.EqualFold(o.Browser, inst.Browser):
		return "as " + inst.Browser
	}
	for _, flag := range o.Flags {
		if !slices.Contains(inst.Flags, flag) {
			return "without " + quote.Shell(flag)
		}
	}
	return ""
}

// plan settles all that is known about a run before it starts.
func (o Options) plan(usualBrowser string) (Instance, error) {
	flags, err := shellquote.Split(os.Getenv(FlagsVariable))
	if err != nil {
		return Instance{}, fault.New("bad_browser", "%s is not a list of shell words: %s", FlagsVariable, strings.ToLower(err.Error())).
			WithHint("close its quotes, or unset it")
	}
	if err := checkFlags(flags); err != nil {
		return Instance{}, err
	}
	if o.Headed && !usesNativeWindows() && !hasDisplay() {
		return Instance{}, fault.New("no_display", "a headed browser needs a display, and DISPLAY is not set").
			WithHint("tabwire launch --headless")
	}
	program, err := find(o.Browser, usualBrowser)
	flags = append(flags, o.Flags...)
	headless := o.Headless || (!o.Headed && !hasDisplay()) ||
		slices.ContainsFunc(flags, func(flag string) bool { return flagName(flag) == "headless" })
	return Instance{Browser: program.Browser, Executable: program.Executable, Headless: headless, Flags: flags}, err
}

func checkFlags(flags []string) error {
	for _, flag := range flags {
		if !strings.HasPrefix(flag, "--") || flag == "--" {
			return fault.New("bad_browser", "%s is not a browser flag", quote.Text(flag)).
				WithHint("write each as --name or --name=value, in quotes if it has spaces")
		}
		if name := flagName(flag); name == "user-data-dir" || strings.HasPrefix(name, "remote-debugging-") {
			return fault.New("bad_browser", "tabwire sets --%s itself", quote.Line(name)).
				WithHint("use --profile NAME for another profile, or --cdp PORT for a browser that you start")
		}
	}
	return nil
}

func flagName(flag string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
	return name
}

func usesNativeWindows() bool { return runtime.GOOS == "darwin" || runtime.GOOS == "windows" }

func hasDisplay() bool {
	if usesNativeWindows() {
		return os.Getenv("SSH_CONNECTION") == ""
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// WithoutAddressBarPages spares a headless browser the two pages that each window loads for its address bar's popup.
// They take half a second of processor time, and every browser context has a window.
const WithoutAddressBarPages = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"

// arguments is the browser's command line. Of two equal flags the later counts, so the user's come last.
func arguments(inst Instance, dataDir string, asRoot bool) []string {
	args := []string{
		// Port 0 would set navigator.webdriver, which sign-in pages refuse.
		fmt.Sprintf("--remote-debugging-port=%d", inst.Port),
		"--user-data-dir=" + dataDir,
		"--no-first-run", "--no-default-browser-check", "--disable-search-engine-choice-screen",
		"--hide-crash-restore-bubble", "--disable-background-networking",
		// A keyring prompts, and is absent without a desktop: cookies saved headed must open headless.
		"--password-store=basic", "--use-mock-keychain",
		// Most work happens in tabs that nobody looks at.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
		// Debian's wrapper script turns the profile's extensions off without this. Others ignore it.
		"--enable-remote-extensions",
	}
	if inst.Headless {
		args = append(args, "--headless=new", "--window-size=1280,900", WithoutAddressBarPages)
	}
	if asRoot {
		args = append(args, "--no-sandbox")
	}
	return append(append(args, inst.Flags...), "about:blank")
}
