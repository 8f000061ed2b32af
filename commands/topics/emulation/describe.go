package emulation

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/cdp/emulate"
	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/session"
)

type emulationData struct {
	emulate.Settings
	Headers []headerData `json:"headers,omitempty"`
	// InitScripts stands in for the settings' own, and has only the paths.
	InitScripts []string `json:"init_scripts,omitempty"`
	Passkeys    int      `json:"passkeys,omitempty"`
}

type headerData struct {
	Name   string `json:"name"`
	Origin string `json:"origin"`
}

// describeEmulation names the headers and scripts and counts the passkeys, and never shows what they hold.
func describeEmulation(emulation session.Emulation) verb.Result {
	var said []string
	data := emulationData{Settings: emulation.Settings, Passkeys: len(emulation.Passkeys)}
	data.Viewport = emulation.Size()
	say := func(set bool, name string, value any) {
		if set {
			said = append(said, name+" "+quote.Line(fmt.Sprint(value)))
		}
	}
	say(emulation.Device != "", "device", emulation.Device)
	say(emulation.Size() != emulate.Size{}, "viewport", emulation.Size())
	say(emulation.Scale != 0, "scale", emulation.Scale)
	say(emulation.ColorScheme != "", "color-scheme", emulation.ColorScheme)
	say(emulation.Locale != "", "locale", emulation.Locale)
	say(emulation.Timezone != "", "timezone", emulation.Timezone)
	say(emulation.Geolocation != nil, "geolocation", emulation.Geolocation)
	say(emulation.UserAgent != "", "user-agent", emulation.UserAgent)
	if emulation.Offline {
		said = append(said, "offline")
	}
	say(emulation.Network != "", "network", emulation.Network)
	say(emulation.CPU != 0, "cpu", fmt.Sprintf("%gx slower", emulation.CPU))
	say(emulation.Media != nil, "media", strings.Join(emulation.Media, ","))
	say(emulation.Time != "", "time", emulation.Time)
	for _, name := range slices.Sorted(maps.Keys(emulation.Permissions)) {
		say(true, "permission", name+" "+emulation.Permissions[name])
	}
	for _, script := range emulation.InitScripts {
		data.InitScripts = append(data.InitScripts, script.Path)
		say(true, "init-script", filepath.Base(script.Path))
	}
	say(emulation.Passkey, "an authenticator with", verb.Counted(data.Passkeys, "passkey"))
	for _, header := range emulation.Headers {
		data.Headers = append(data.Headers, headerData{Name: header.Name, Origin: header.Origin})
		said = append(said, "header "+quote.Line(header.Name)+" for "+quote.Line(header.Origin))
	}
	return verb.Result{Text: "emulating " + cmp.Or(strings.Join(said, "; "), "nothing"), Data: data, Value: data}
}

// lifetimeNote says which of the settings that were just given are gone between commands.
func (c *emulateCommand) lifetimeNote(now emulate.Settings) string {
	var fleeting []string
	add := func(given, holds bool, name string) {
		if given && holds {
			fleeting = append(fleeting, name)
		}
	}
	add(c.Network != "", now.Network != "", "network")
	add(c.CPU != "", now.CPU != 0, "cpu")
	add(c.Media != nil, now.Media != nil, "media")
	add(c.Permission != nil, now.Permissions != nil, "permission")
	add(c.Passkey != "", now.Passkey, "passkey")
	note := ""
	if len(fleeting) > 0 {
		note = "\nonly while a command runs: " + strings.Join(fleeting, ", ") + "; a batch holds them throughout"
	}
	if c.InitScript != nil && now.InitScripts != nil {
		note += "\ninit scripts run in pages that load while a command runs; tabwire reload runs them in this one"
	}
	return note
}
