package verb

import (
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/locator"
)

// Narrowing are the flags that choose among a TARGET's matches.
type Narrowing struct {
	Text string `placeholder:"TEXT" help:"Keep only the matches that contain this text."`
	Nth  *int   `placeholder:"N" help:"Take this match, from 0; negative counts from the end."`
}

// Locate parses a target and narrows it.
func (n Narrowing) Locate(target string) (locator.Locator, error) {
	parsed, err := locator.Parse(target)
	parsed.Text, parsed.Nth = n.Text, n.Nth
	return parsed, err
}

// TargetArg is the TARGET of a verb that needs one.
type TargetArg struct {
	Selector string `arg:"" name:"target" step:"selector" help:"A ref, CSS, text=, label=, placeholder=, testid=, xpath=, role= or a point."`
	Narrowing
}

// Locator is the parsed target.
func (t TargetArg) Locator() (locator.Locator, error) { return t.Locate(t.Selector) }

// ParseOptional parses a target that may be left out.
func ParseOptional(text string) (*locator.Locator, error) {
	if text == "" {
		return nil, nil
	}
	target, err := locator.Parse(text)
	return &target, err
}

// OptionalTarget is the TARGET of a verb that takes the whole page without one.
type OptionalTarget struct {
	Selector string `arg:"" optional:"" name:"target" step:"selector" help:"A ref, CSS or other target (default: the page)."`
	Narrowing
}

// Locator is the parsed target, or nil if none was given.
func (t OptionalTarget) Locator() (*locator.Locator, error) {
	target, err := ParseOptional(t.Selector)
	if target != nil {
		target.Text, target.Nth = t.Text, t.Nth
	} else if t.Narrowing != (Narrowing{}) {
		err = fault.New("bad_usage", "--text and --nth choose among a target's matches, and no target is given").
			WithHint("give a target, or search the page with tabwire read --find TEXT")
	}
	return target, err
}

// StatusFlag allows HTTP statuses that would otherwise fail a command.
type StatusFlag struct {
	ExpectStatus []int `placeholder:"CODE" help:"Allow only these HTTP statuses (default: any below 400)."`
}

// Check fails for a status that is not allowed. A page that no server sent has none.
func (s StatusFlag) Check(status int) error {
	if status == 0 || slices.Contains(s.ExpectStatus, status) || (len(s.ExpectStatus) == 0 && status < 400) {
		return nil
	}
	return fault.New("http_status", "the server answered with status %d", status).WithHint("--expect-status %d allows it", status)
}

// ParseArgs reads the values of --arg.
func ParseArgs(pairs []string) (map[string]string, error) {
	args := map[string]string{}
	for _, pair := range pairs {
		name, value, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			return nil, fault.New("bad_usage", "--arg %s has no name and value", quote.Text(pair)).WithHint("write it as --arg name=value")
		}
		args[name] = value
	}
	return args, nil
}
