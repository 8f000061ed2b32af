// Package devtools converts what the Recorder panel of Chrome DevTools exports as JSON.
package devtools

import (
	"encoding/json"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
	"tabwire/playbooks/yamldoc"
)

type recording struct {
	Title   string
	Timeout int
	Steps   []event
}

// event is a step of a recording, with the fields of all its types.
type event struct {
	Type           string
	Name           string // of a customStep
	Target         string // "main", or the URL of another tab
	Timeout        int
	Selectors      []chain
	AssertedEvents []struct{ Type, URL string }

	URL, Value, Key, Button, Expression string
	Width, Height                       int
	X, Y                                float64

	Operator               string
	Count                  *int
	Visible                *bool
	Attributes, Properties map[string]any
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
	return recorded, nil
}
