package commands

import (
	"reflect"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs/locator"
)

// prechecker is a command with input that its grammar cannot check. A batch asks it before running any step.
// A file need not exist yet: an earlier step may write it.
type prechecker interface{ precheck() error }

// precheckTagged checks the fields that are tagged as a TARGET or as a page's URL.
func precheckTagged(command Command) error {
	if _, waits := command.(*waitCommand); waits {
		return nil // its argument may be a time
	}
	value := reflect.ValueOf(command).Elem()
	for _, field := range reflect.VisibleFields(value.Type()) {
		given := value.FieldByIndex(field.Index)
		if given.Kind() != reflect.String || given.String() == "" {
			continue
		}
		switch field.Tag.Get("step") {
		case "selector":
			if _, err := locator.Parse(given.String()); err != nil {
				return err
			}
		case "url":
			if _, navigates := command.(*gotoCommand); !navigates {
				continue // others take a URL that is relative to the page
			}
			if _, err := tab.Address(given.String()); fault.Is(err, "bad_url") {
				return err
			}
		}
	}
	return nil
}

func (c *pressCommand) precheck() error {
	_, err := tab.ParseChord(c.Key)
	return err
}

func (c *waitCommand) precheck() error {
	if c.Selector == "" {
		return nil
	}
	if c.Selector[0] >= '0' && c.Selector[0] <= '9' {
		if _, isPoint := locator.ParsePoint(c.Selector); !isPoint {
			return new(Duration).UnmarshalText([]byte(c.Selector))
		}
	}
	_, err := locator.Parse(c.Selector)
	return err
}
