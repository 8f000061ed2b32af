package browser

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tabwire/cdp/chrome"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

type launchCommand struct {
	Headed        bool     `help:"Show a window (the default where there is a display)."`
	Headless      bool     `help:"Show no window."`
	Browser       string   `step:"local" placeholder:"chrome|chromium|brave|edge" help:"Start this browser. CHROME_PATH, CHROMIUM_PATH, BRAVE_PATH and EDGE_PATH name an executable."`
	BrowserFlag   []string `sep:"none" step:"local" placeholder:"FLAG" help:"Pass a flag to the browser (TABWIRE_BROWSER_FLAGS). Repeatable."`
	Proxy         *string  `step:"local" placeholder:"SERVER" help:"Reach the web through this proxy: http://[USER@]HOST:PORT, https:// or socks5://."`
	ProxyPassword string   `step:"secret" placeholder:"REF" help:"The proxy's password, such as env://PROXY_PASSWORD."`
	ProxyBypass   string   `step:"local" placeholder:"HOSTS" help:"Reach these without the proxy, as in '*.corp.example,10.0.0.0/8'."`
	CACert        []string `name:"ca-cert" sep:"none" step:"source" placeholder:"FILE" help:"Trust this certificate authority, or development certificate. Repeatable."`
	Extension     []string `sep:"none" step:"source" placeholder:"DIR" help:"Load this unpacked extension. Repeatable."`
	Reset         bool     `help:"Forget the settings that the profile remembers from earlier launches."`
	Status        bool     `help:"Start nothing: describe the browser, or exit 4 if it is not running."`
}

type profileData struct {
	Profile string `json:"profile"`
	Running bool   `json:"running"`
}

type browserData struct {
	profileData
	Browser    string          `json:"browser"`
	Executable string          `json:"executable"`
	Headless   bool            `json:"headless"`
	Port       int             `json:"port"`
	PID        int             `json:"pid"`
	URL        string          `json:"url"`
	Settings   chrome.Settings `json:"settings,omitzero"`
	Started    *bool           `json:"started,omitempty"`
}

func (c *launchCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	profile, err := managedProfile(env)
	if err != nil {
		return verb.Result{}, err
	}
	if c.Status {
		return browserStatus(ctx, profile)
	}
	options, err := c.options()
	if err != nil {
		return verb.Result{}, err
	}
	inst, started, err := profile.Launch(ctx, options)
	if err != nil {
		return verb.Result{}, err
	}
	state := "already running"
	if started {
		state = "started"
	}
	return describeBrowser(state, profile, inst, &started), nil
}

func (c *launchCommand) options() (chrome.Options, error) {
	settings := chrome.Settings{
		Flags: c.BrowserFlag, Proxy: chrome.Proxy{Password: c.ProxyPassword, Bypass: c.ProxyBypass}, Certificates: c.CACert, Extensions: c.Extension,
	}
	switch {
	case c.Headed && c.Headless:
		return chrome.Options{}, fault.New("bad_usage", "a browser cannot be both --headed and --headless").WithHint("leave one of them out")
	case c.Headed:
		settings.Window = chrome.Headed
	case c.Headless:
		settings.Window = chrome.Headless
	}
	if c.Proxy != nil {
		// An unset variable must not send the browser out by the direct way.
		if settings.Proxy.URL = strings.TrimSpace(*c.Proxy); settings.Proxy.URL == "" {
			return chrome.Options{}, fault.EmptyChoice("--proxy")
		}
	}
	return chrome.Options{Settings: settings, Browser: c.Browser, Reset: c.Reset}, nil
}

func browserStatus(ctx context.Context, profile chrome.Profile) (verb.Result, error) {
	inst, running, err := profile.Running(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	if !running {
		return verb.Result{Data: profileData{Profile: profile.Name, Running: false}},
			fault.New("no_browser", "the browser of profile %s is not running", profile.Name).WithHint("%s", profile.Command("launch"))
	}
	return describeBrowser("running", profile, inst, nil), nil
}

func describeBrowser(state string, profile chrome.Profile, inst chrome.Instance, started *bool) verb.Result {
	window := "headed"
	if inst.Headless {
		window = "headless"
	}
	text := fmt.Sprintf("%s: %s %s at %s (profile %s, process %d)", state, window, inst.Browser, inst.URL(), profile.Name, inst.PID)
	shown := inst.Settings.Shown()
	shown.Window = ""
	if words := shown.Words(); len(words) > 0 {
		text += "\nwith " + quote.Line(strings.Join(words, " "))
	}
	if inst.ProxyUnasked {
		text += "\nthe proxy asked for no password, so the browser was given none"
	}
	return verb.Result{
		Text: text,
		Data: browserData{
			profileData: profileData{Profile: profile.Name, Running: true}, Browser: inst.Browser, Executable: inst.Executable,
			Headless: inst.Headless, Port: inst.Port, PID: inst.PID, URL: inst.URL(), Settings: shown, Started: started,
		},
		Value: inst.URL(),
	}
}

// managedProfile is the profile that the flags name. A bookmark has no say: it must not decide which browser ends.
func managedProfile(env *verb.Env) (chrome.Profile, error) {
	if env.Options.CDP != "" {
		return chrome.Profile{}, fault.New("not_managed", "%s is only for tabwire's own browsers, and --cdp or TABWIRE_CDP names another", env.Verb.Name).
			WithHint("tabwire --profile %s %s", chrome.DefaultProfile, env.Verb.Name)
	}
	return chrome.Profile{Home: env.Home, Name: cmp.Or(env.Options.Profile, chrome.DefaultProfile)}, nil
}
