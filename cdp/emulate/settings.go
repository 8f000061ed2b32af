// Package emulate makes a tab look like another device, place or network for as long as a connection lasts.
package emulate

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // A zone is checked before there is a browser to ask, and Windows has no list of them.

	"golang.org/x/text/language"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

const (
	maxSide  = 10_000
	maxScale = 10
)

// Settings are what to emulate. A zero field is left as the browser has it.
type Settings struct {
	Device      string            `json:"device,omitempty"`
	Viewport    Size              `json:"viewport,omitzero"`
	Scale       float64           `json:"scale,omitempty"`
	UserAgent   string            `json:"user_agent,omitempty"`
	ColorScheme string            `json:"color_scheme,omitempty"`
	Locale      string            `json:"locale,omitempty"`
	Timezone    string            `json:"timezone,omitempty"`
	Geolocation *Position         `json:"geolocation,omitempty"`
	Offline     bool              `json:"offline,omitempty"`
	Network     string            `json:"network,omitempty"`
	CPU         float64           `json:"cpu,omitempty"` // how many times slower
	Media       []string          `json:"media,omitempty"`
	Time        string            `json:"time,omitempty"`
	Permissions map[string]string `json:"permissions,omitempty"` // Granted or Denied, by name
	InitScripts []InitScript      `json:"init_scripts,omitempty"`
	Passkey     bool              `json:"passkey,omitempty"` // whether there is a virtual authenticator
}

// Size is in CSS pixels.
type Size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Position is a place on Earth, in degrees.
type Position struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

func (p Position) String() string { return fmt.Sprintf("%g,%g", p.Latitude, p.Longitude) }

// Size is the viewport that was asked for, or else the device's.
func (s Settings) Size() Size { return cmp.Or(s.Viewport, deviceNamed(s.Device).size) }

// ParseViewport reads WIDTHxHEIGHT, with an optional @SCALE.
func ParseViewport(text string) (size Size, scale float64, err error) {
	sides, factor, scaled := strings.Cut(strings.ToLower(text), "@")
	numbers := strings.FieldsFunc(sides, func(r rune) bool { return strings.ContainsRune("x×, ", r) })
	if len(numbers) == 2 {
		size.Width, _ = strconv.Atoi(numbers[0])
		size.Height, _ = strconv.Atoi(numbers[1])
	}
	scale, _ = strconv.ParseFloat(strings.TrimSuffix(factor, "x"), 64)
	if min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > maxSide || (scaled && !(scale > 0 && scale <= maxScale)) {
		return Size{}, 0, invalid(text, "a viewport", fmt.Sprintf("write 1280x720, or 1280x720@2 for a dense screen; a side has at most %d pixels", maxSide))
	}
	return size, scale, nil
}

// ParsePosition reads LATITUDE,LONGITUDE.
func ParsePosition(text string) (*Position, error) {
	north, east, _ := strings.Cut(text, ",")
	latitude, northErr := strconv.ParseFloat(strings.TrimSpace(north), 64)
	longitude, eastErr := strconv.ParseFloat(strings.TrimSpace(east), 64)
	if onEarth := math.Abs(latitude) <= 90 && math.Abs(longitude) <= 180; northErr != nil || eastErr != nil || !onEarth {
		return nil, invalid(text, "a latitude and a longitude", "write them in degrees, as in 48.858,2.294")
	}
	return &Position{latitude, longitude}, nil
}

// ParseLocale reads a language tag. It also takes the spelling of $LANG, as in de_DE.UTF-8.
func ParseLocale(text string) (string, error) {
	name, _, _ := strings.Cut(text, ".")
	tag, err := language.Raw.Parse(name)
	if err != nil {
		return "", invalid(text, "a locale", "write a language and a region, as in de-DE")
	}
	return tag.String(), nil
}

// ParseTimezone checks the name of a zone.
func ParseTimezone(text string) (string, error) {
	if _, err := time.LoadLocation(text); err != nil || text == "Local" || text == "" {
		return "", invalid(text, "a time zone", "use its IANA name, with its capitals, as in Europe/Berlin, America/New_York or UTC")
	}
	return text, nil
}

func invalid(text, kind, hint string) error {
	return fault.New("bad_emulation", "%s is not %s", quote.Text(quote.Clip(text, 60)), kind).WithHint("%s", hint)
}
