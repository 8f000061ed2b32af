// Package devtools converts what the Recorder panel of Chrome DevTools exports as JSON.
package devtools

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
	"tabwire/playbooks/yamldoc"
)

type recording struct {
	Title   string
	Timeout int
	Steps   []event

	keys []map[string]any // those of each step
}

// event is a step of a recording, with the fields of all its types.
type event struct {
	Type           string
	Name           string // of a customStep
	Target         string // "main", or the URL of another tab or a cross-site frame
	Frame          []int  // the place of its frame in that, level by level
	Timeout        int
	Selectors      []chain
	AssertedEvents []struct{ Type, URL string }

	URL, Value, Key, Button, Expression string
	X, Y                                float64
	OffsetX, OffsetY                    *float64
	Duration                            float64 // for which the button was held, in milliseconds

	Width, Height                   float64
	DeviceScaleFactor               float64
	IsMobile, HasTouch, IsLandscape bool
	Download, Upload, Latency       float64

	Operator               string
	Count                  *int
	Visible                *bool
	Attributes, Properties map[string]any

	// DeviceType and Parameters are read and not used: the Recorder's own replay presses with a mouse too.
	DeviceType string
	Parameters any
}

// unknownKeys lists those of an event's keys that the format did not have when this was written.
func unknownKeys(keys map[string]any) (unknown []string) {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if _, known := reflect.TypeFor[event]().FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, key) }); !known {
			unknown = append(unknown, key)
		}
	}
	return unknown
}

// chain is one way to find an element: each selector searches inside the match of the one before.
type chain []string

func (c *chain) UnmarshalJSON(document []byte) error {
	var single string
	if json.Unmarshal(document, &single) == nil {
		*c = chain{single}
		return nil
	}
	return json.Unmarshal(document, (*[]string)(c))
}

func read(path string) (recording, error) {
	var recorded recording
	text, err := textfile.Read(path, yamldoc.MaxBytes)
	if err != nil {
		return recorded, err
	}
	const hint = "in the Recorder panel, choose Export and then JSON"
	if err := json.Unmarshal(text, &recorded); err != nil {
		return recorded, fault.New("invalid_recording", "%s is not a Recorder export: %w", path, err).WithHint(hint)
	}
	if len(recorded.Steps) == 0 {
		return recorded, fault.New("invalid_recording", "%s has no steps", path).WithHint(hint)
	}
	var untyped struct{ Steps []map[string]any }
	err = json.Unmarshal(text, &untyped)
	recorded.keys = untyped.Steps
	return recorded, err
}
