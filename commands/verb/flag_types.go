package verb

import (
	"strconv"
	"strings"
	"time"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/locator"
)

// Matches are the values of -m, with a NUL between them. share takes them all, and any other command the last.
type Matches string

// UnmarshalText adds one.
func (m *Matches) UnmarshalText(text []byte) error {
	if strings.TrimSpace(string(text)) == "" {
		return fault.EmptyChoice("--match")
	}
	*m = Matches(strings.Join(append(m.List(), string(text)), "\x00"))
	return nil
}

// List is empty if there is no -m.
func (m Matches) List() []string {
	return strings.FieldsFunc(string(m), func(r rune) bool { return r == 0 })
}

func (m Matches) last() string { return string(m[strings.LastIndexByte(string(m), 0)+1:]) }

// Endpoints are the values of --cdp, one to a line. Workers spread over them, and any other command takes the last.
type Endpoints string

// UnmarshalText adds one.
func (e *Endpoints) UnmarshalText(text []byte) error {
	if strings.TrimSpace(string(text)) == "" {
		return fault.EmptyChoice("--cdp")
	}
	*e = Endpoints(strings.TrimSpace(string(*e) + "\n" + string(text)))
	return nil
}

// List is empty if no browser is named.
func (e Endpoints) List() []string {
	return strings.FieldsFunc(string(e), func(r rune) bool { return r == '\n' || r == '\r' })
}

func (e Endpoints) last() string {
	if list := e.List(); len(list) > 0 {
		return list[len(list)-1]
	}
	return ""
}

// Duration is a length of time that was typed with its unit.
type Duration time.Duration

// UnmarshalText refuses a bare number, since tools disagree on what it means.
func (d *Duration) UnmarshalText(text []byte) error {
	if _, err := strconv.ParseFloat(string(text), 64); err == nil && string(text) != "0" {
		return fault.New("bad_usage", "%s has no unit: it could be milliseconds or seconds", text).WithHint("write %sms or %ss", text, text)
	}
	parsed, err := time.ParseDuration(string(text))
	if err != nil || parsed < 0 {
		return fault.New("bad_usage", "%q is not a length of time", text).WithHint("write it as in 500ms, 5s or 2m")
	}
	// Zero stands for "not given", so a typed zero becomes the shortest time there is.
	*d = Duration(max(parsed, 1))
	return nil
}

// PointFlag is X,Y in CSS pixels.
type PointFlag struct{ *tab.Point }

// UnmarshalText reads X,Y.
func (p *PointFlag) UnmarshalText(text []byte) error {
	point, ok := locator.ParsePoint(string(text))
	if !ok {
		return fault.New("bad_usage", "%s is not a point", quote.Text(string(text))).WithHint("write X,Y in pixels, as in 400,250")
	}
	p.Point = (*tab.Point)(&point)
	return nil
}
