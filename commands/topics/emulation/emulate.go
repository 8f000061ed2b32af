package emulation

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"unicode"

	"tabwire/cdp/emulate"
	"tabwire/cdp/request"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/secret"
	"tabwire/session"
)

// unset is the value that takes one setting away.
const unset = "off"

type emulateCommand struct {
	Viewport    string   `placeholder:"WxH" help:"The page's size, as in 1280x720, or 1280x720@2 for a dense screen."`
	Device      string   `placeholder:"NAME" help:"A phone's or tablet's size, touch and user agent, as in 'iPhone 15' or 'Pixel 8'."`
	ColorScheme string   `aliases:"colour-scheme" enum:",light,dark,off" default:"" placeholder:"light|dark" help:"The preferred colour scheme."`
	Locale      string   `placeholder:"TAG" help:"The language and formats, as in de-DE."`
	Timezone    string   `aliases:"time-zone" placeholder:"ZONE" help:"The time zone, as in Asia/Tokyo."`
	Geolocation string   `aliases:"geo" placeholder:"LAT,LON" help:"The position that the page is told, with no prompt."`
	UserAgent   string   `placeholder:"TEXT" help:"The user agent."`
	Offline     bool     `xor:"network" help:"Fail every request."`
	Online      bool     `xor:"network" help:"Undo --offline. For the others, give the value off."`
	Network     string   `placeholder:"SPEED" help:"Slow the network: 3g, slow-4g, fast-4g, or a latency and rates, as in 300ms,2mbps,500kbps."`
	CPU         string   `name:"cpu" placeholder:"TIMES" help:"Slow the page's processor this many times, as in 4."`
	Media       []string `placeholder:"LIST" help:"What media queries match: print, reduced-motion, more-contrast, less-contrast, forced-colors, reduced-transparency."`
	Time        string   `placeholder:"TIME" help:"Stop the page's clock at this time, as in 2030-01-31T09:30. Its timers run on."`
	InitScript  []string `sep:"none" step:"source" placeholder:"FILE" help:"Run this script in each new document, before the page's own. Repeatable."`
	Permission  []string `placeholder:"NAME" help:"Grant a permission, such as notifications, with no prompt; NAME=denied refuses it. Repeatable."`
	Passkey     string   `enum:",on,off" default:"" placeholder:"on|off" help:"Make and use passkeys in a virtual authenticator, which state save keeps."`
	Header      []string `short:"H" sep:"none" placeholder:"'NAME: VALUE'" help:"Add this header to requests for one origin; with no value, stop. Repeatable."`
	verb.SecretHeaderFlag
	Origin string `step:"url" placeholder:"URL" help:"The origin that gets the headers (default: the tab's)."`
	Reset  bool   `help:"Drop all settings first. The passkeys are kept, for when --passkey is on again."`
}

func (c *emulateCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if err := c.Precheck(); err != nil {
		return verb.Result{}, err
	}
	// A reference is tried now, so that a wrong one fails here and not in every later command.
	if err := c.AddTo(ctx, env, http.Header{}); err != nil {
		return verb.Result{}, err
	}
	handle, err := c.tab(ctx, env)
	if err != nil {
		return verb.Result{}, err
	}
	key := handle.EmulationKey()
	if !c.changes() {
		return describeEmulation(handle.Bookmark.Emulation[key]), nil
	}
	added, err := c.headers(ctx, env, handle.Tab)
	if err != nil {
		return verb.Result{}, err
	}
	var emulation session.Emulation
	_, err = env.Pool.Bookmarks.Update(ctx, handle.Bookmark.Name, func(bookmark *session.Bookmark) (err error) {
		if emulation = bookmark.Emulation[key]; c.Reset {
			emulation = session.Emulation{Window: emulation.Window, Passkeys: emulation.Passkeys}
		}
		if emulation.Settings, err = c.over(emulation.Settings); err != nil {
			return err
		}
		if emulation.InitScripts, err = c.initScriptsOver(emulation.InitScripts); err != nil {
			return err
		}
		emulation.SetHeaders(added)
		// What the browser refuses is not stored, where it would fail every later command.
		if handle.Tab != nil {
			emulation, err = env.Tabs.Emulate(ctx, handle, emulation, env.Setup())
		}
		if bookmark.SetEmulation(key, emulation); key != "" && err == nil {
			err = bookmark.ForgetClosedTabs(ctx, handle.Tab.Browser)
		}
		return err
	})
	if err != nil {
		return verb.Result{}, err
	}
	result := describeEmulation(emulation)
	if !env.InSequence() {
		result.Text += c.lifetimeNote(emulation.Settings)
	}
	return result, nil
}

// tab returns a handle with no Tab for a session that has none yet: its first page is then emulated from the start.
func (c *emulateCommand) tab(ctx context.Context, env *verb.Env) (session.Handle, error) {
	handle, err := env.Tab(ctx)
	notStarted := fault.Is(err, "no_browser") && env.Options.CDP == "" && handle.Bookmark.Browser.CDP == ""
	if env.Options.Choice().ByBookmark() && (notStarted || fault.Is(err, "no_tab", "tab_closed")) {
		return session.Handle{Bookmark: handle.Bookmark}, nil
	}
	return handle, err
}

func (c *emulateCommand) changes() bool {
	return c.Viewport+c.Device+c.ColorScheme+c.Locale+c.Timezone+c.Geolocation+c.UserAgent+c.Network+c.CPU+c.Time+c.Passkey != "" ||
		c.Offline || c.Online || c.Reset || len(c.Header)+len(c.SecretHeader)+len(c.Media)+len(c.InitScript)+len(c.Permission) > 0
}

func (c *emulateCommand) Precheck() error {
	_, settingsErr := c.over(emulate.Settings{})
	_, headerErr := request.ParseHeaders(c.Header)
	for _, line := range c.SecretHeader {
		_, err := secret.ParseHeader(line)
		headerErr = cmp.Or(headerErr, err)
	}
	if c.Origin != "" && len(c.Header)+len(c.SecretHeader) == 0 {
		return fault.New("bad_usage", "--origin says who gets a header, and there is none").WithHint("add --header 'Name: value'")
	}
	return cmp.Or(settingsErr, headerErr)
}

// over puts the flags on top of earlier settings.
func (c *emulateCommand) over(settings emulate.Settings) (emulate.Settings, error) {
	if c.Device != "" {
		settings.Viewport, settings.Scale, settings.UserAgent = emulate.Size{}, 0, ""
	}
	if c.Viewport != "" {
		settings.Scale = 0
	}
	settings.Offline = (settings.Offline || c.Offline) && !c.Online
	settings.Passkey = (settings.Passkey || c.Passkey == "on") && c.Passkey != unset
	var err error
	settings.Permissions, err = c.permissionsOver(settings.Permissions)
	err = cmp.Or(err,
		choose(&settings.Device, c.Device, emulate.ParseDevice),
		choose(&settings.Viewport, c.Viewport, func(text string) (size emulate.Size, err error) {
			size, settings.Scale, err = emulate.ParseViewport(text)
			return size, err
		}),
		choose(&settings.ColorScheme, c.ColorScheme, oneLine),
		choose(&settings.Locale, c.Locale, emulate.ParseLocale),
		choose(&settings.Timezone, c.Timezone, emulate.ParseTimezone),
		choose(&settings.Geolocation, c.Geolocation, emulate.ParsePosition),
		choose(&settings.UserAgent, c.UserAgent, oneLine),
		choose(&settings.Network, c.Network, emulate.ParseNetwork),
		choose(&settings.CPU, c.CPU, emulate.ParseSlowdown),
		choose(&settings.Media, strings.Join(c.Media, ","), emulate.ParseMedia),
		choose(&settings.Time, c.Time, emulate.ParseTime),
	)
	return settings, err
}

// choose changes a setting as its flag says, if that was given.
func choose[T any](setting *T, given string, parse func(string) (T, error)) (err error) {
	switch given = strings.TrimSpace(given); given {
	case "":
	case unset:
		*setting = *new(T)
	default:
		*setting, err = parse(given)
	}
	return err
}

func oneLine(text string) (string, error) {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return "", fault.New("bad_emulation", "a user agent is one line of text").WithHint("take the line break out")
	}
	return text, nil
}
