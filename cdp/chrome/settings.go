package chrome

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/quote"
)

const settingsVersion = 1

// Window says whether a browser shows one. With none named, it does where there is a display.
type Window string

// The two ways to run.
const (
	Headed   Window = "headed"
	Headless Window = "headless"
)

// Settings are what launch was told, which a profile keeps for every later start.
type Settings struct {
	Window       Window   `json:"window,omitempty"`
	Flags        []string `json:"flags,omitempty"`
	Proxy        Proxy    `json:"proxy,omitzero"`
	Certificates []string `json:"ca_certs,omitempty"`
	Extensions   []string `json:"extensions,omitempty"`
}

type settingsFile struct {
	Version int `json:"version"`
	Settings
}

// checked refuses what no browser could use, and spells the rest so that it means the same from any folder.
func (s Settings) checked() (_ Settings, err error) {
	if s.Proxy, err = s.Proxy.checked(); err != nil {
		return s, err
	}
	if s.Certificates, err = absolute("--ca-cert", s.Certificates); err != nil {
		return s, err
	}
	if s.Extensions, err = absolute("--extension", s.Extensions); err != nil {
		return s, err
	}
	return s, checkFlags(s.Flags)
}

func absolute(flag string, paths []string) (whole []string, err error) {
	for _, path := range paths {
		if path == "" {
			return nil, fault.EmptyChoice(flag)
		}
		if path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		whole = append(whole, path)
	}
	return whole, nil
}

// over fills what was not given from earlier settings. A proxy goes as a whole, so its password reaches no other.
func (s Settings) over(earlier Settings) Settings {
	if s.Window == "" {
		s.Window = earlier.Window
	}
	if s.Flags == nil {
		s.Flags = earlier.Flags
	}
	if s.Proxy.URL == "" {
		s.Proxy = earlier.Proxy
	}
	if s.Certificates == nil {
		s.Certificates = earlier.Certificates
	}
	if s.Extensions == nil {
		s.Extensions = earlier.Extensions
	}
	return s
}

// Words spells the settings as launch takes them, a flag and its value to each, ready for a shell.
func (s Settings) Words() (words []string) {
	if s.Window != "" {
		words = append(words, "--"+string(s.Window))
	}
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				words = append(words, flag+quote.Shell(value))
			}
		}
	}
	add("--proxy ", s.Proxy.URL)
	add("--proxy-password ", s.Proxy.Password)
	add("--proxy-bypass ", s.Proxy.Bypass)
	add("--ca-cert ", s.Certificates...)
	add("--extension ", s.Extensions...)
	add("--browser-flag=", s.Flags...)
	return words
}

// Shown is the settings without the values of browser flags, which may hold anything, a password too.
func (s Settings) Shown() Settings {
	s.Flags = slices.Clone(s.Flags)
	for i, flag := range s.Flags {
		if name, _, hasValue := strings.Cut(flag, "="); hasValue {
			s.Flags[i] = name + "=…"
		}
	}
	return s
}

// missingFrom names the first setting, other than the window, that the others lack.
func (s Settings) missingFrom(others Settings) string {
	s.Window = ""
	had := others.Words()
	for _, word := range s.Words() {
		if !slices.Contains(had, word) {
			return word
		}
	}
	return ""
}

// Remembered returns the profile's settings. A damaged file is an error: to start without them could bypass a proxy.
func (p Profile) Remembered() (Settings, error) {
	path := p.path("settings.json")
	data, err := home.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Settings{}, nil
	}
	var stored settingsFile
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	switch {
	case stored.Version > settingsVersion:
		return Settings{}, fault.Newer(path)
	case err != nil:
		return Settings{}, fault.New("damaged_file", "cannot read the launch settings in %s: %w", path, err).
			WithHint("%s    # with the settings that it should have", p.Command("launch --reset"))
	}
	return stored.Settings, nil
}

func (p Profile) remember(settings Settings) error {
	path := p.path("settings.json")
	if len(settings.Words()) == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return home.WriteFailure(path, err)
		}
		return nil
	}
	data, err := json.Marshal(settingsFile{settingsVersion, settings})
	if err != nil {
		return err
	}
	return home.Write(path, data)
}
