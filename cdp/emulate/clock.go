package emulate

import (
	_ "embed"
	"strconv"
	"strings"
	"time"
)

//go:embed js/page/clock.js
var clockScript string

// A time with no offset is kept without one, and so follows the emulated zone.
const wallClock = "2006-01-02T15:04:05.999"

// ParseTime reads a date, with or without a time of day and an offset from UTC.
func ParseTime(text string) (string, error) {
	spelled := strings.Replace(strings.ToUpper(text), " ", "T", 1)
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", wallClock} {
		if at, err := time.Parse(layout, spelled); err == nil {
			return at.Format(wallClock), nil
		}
		if at, err := time.Parse(layout+"Z07:00", spelled); err == nil {
			return at.Format(wallClock + "Z07:00"), nil
		}
	}
	return "", invalid(text, "a time", "write 2030-01-31, 2030-01-31T09:30 in the page's time zone, or 2030-01-31T09:30:00Z")
}

// clockAt is the script that stops a page's clock at a time, or lets it go again for "".
func clockAt(at string) string { return invoked(clockScript, strconv.Quote(at)) }
