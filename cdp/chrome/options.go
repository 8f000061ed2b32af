package chrome

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/shellwords"
)

// FlagsVariable holds extra browser flags, as shell words.
const FlagsVariable = "TABWIRE_BROWSER_FLAGS"

// Options says how to start a browser. The zero value starts the usual one, with the settings that its profile remembers.
type Options struct {
	Settings
	Browser string
	// Reset forgets the remembered settings.
	Reset bool
}

// unmetBy says how a running browser differs from what was asked for, or "" if it does not.
func (o Options) unmetBy(inst Instance) string {
	running := inst.Settings
	running.Flags = inst.Flags
	missing, unwanted := o.missingFrom(running), inst.Settings.missingFrom(o.Settings)
	switch {
	case o.Window == Headed && inst.Headless:
		return "headless"
	case o.Window == Headless && !inst.Headless:
		return "headed"
	case o.Browser != "" && !strings.EqualFold(o.Browser, inst.Browser):
		return "as " + inst.Browser
	case missing != "":
		return "without " + missing
	case o.Reset && unwanted != "":
		return "with " + unwanted
	}
	return ""
}

// plan settles all that is known about a run before it starts.
func (o Options) plan(usualBrowser string, remembered Settings) (Instance, error) {
	flags, err := shellwords.Split(os.Getenv(FlagsVariable))
	if err != nil {
		return Instance{}, fault.New("bad_browser", "%s is not a list of shell words: %s", FlagsVariable, strings.ToLower(err.Error())).
			WithHint("close its quotes, put a path in single ones, or unset it")
	}
	settings := o.over(remembered)
	flags = append(flags, settings.Flags...)
	if err := cmp.Or(checkFlags(flags), checkExtensions(settings.Extensions)); err != nil {
		return Instance{}, err
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(flags, func(flag string) bool { return slices.Contains(names, flagName(flag)) })
	}
	if settings.Proxy.URL != "" && has("proxy-server", "proxy-pac-url", "proxy-auto-detect", "no-proxy-server") {
		return Instance{}, fault.New("bad_browser", "a browser flag chooses a proxy, and so does --proxy").
			WithHint("leave one out; the flag may be in %s", FlagsVariable)
	}
	if o.Window == Headed && !usesNativeWindows() && !hasDisplay() {
		return Instance{}, fault.New("no_display", "a headed browser needs a display, and DISPLAY is not set").
			WithHint("tabwire launch --headless")
	}
	program, err := find(o.Browser, usualBrowser)
	// A window that is only remembered gives way where there is no display, as over SSH.
	headless := settings.Window == Headless || (o.Window != Headed && !hasDisplay()) || has("headless") || slices.Contains(flags, "--ozone-platform=headless")
	return Instance{Browser: program.Browser, Executable: program.Executable, Headless: headless, Flags: flags, Settings: settings}, err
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

// WithWebMCP lets pages offer tools.
const WithWebMCP = "--enable-features=WebMCP"

// arguments is the browser's command line. Of two equal flags the later counts, so the user's come last.
func arguments(inst Instance, dataDir string, trusted trust, asRoot bool) []string {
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
		// On Windows, an elevated Chrome and an Edge under a compatibility layer would start another process and exit.
		"--do-not-de-elevate", "--edge-skip-compat-layer-relaunch",
		WithWebMCP,
	}
	if inst.Headless {
		args = append(args, "--headless=new", "--window-size=1280,900", WithoutAddressBarPages)
	}
	if asRoot {
		args = append(args, "--no-sandbox")
	}
	if len(inst.Settings.Extensions) > 0 {
		args = append(args, "--enable-unsafe-extension-debugging")
	}
	return slices.Concat(args, inst.Settings.Proxy.flags(), trusted.flags(), inst.Flags, []string{"about:blank"})
}
