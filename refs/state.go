package refs

import (
	"context"

	"tabwire/refs/script"
)

const stateOp script.ElementOp[script.None, State] = "query.state"

// State is what can be asked about an element.
type State struct {
	Visible bool  `json:"visible"`
	Enabled bool  `json:"enabled"`
	Checked *bool `json:"checked"` // nil for what cannot be checked
	// Mixed is set for a box that is neither checked nor unchecked.
	Mixed  bool     `json:"mixed"`
	Value  *string  `json:"value"`  // nil for what has none; never to be shown if Secret
	Labels []string `json:"labels"` // of a select's chosen options
	// InEditor is set for a code editor, whose Value is only the lines that it has drawn.
	InEditor bool   `json:"inEditor"`
	Secret   bool   `json:"secret"`
	Text     string `json:"text"` // its start
}

// Is reports whether the element is visible, enabled, disabled, checked or unchecked.
func (s State) Is(word string) bool {
	switch word {
	case "enabled", "disabled":
		return s.Enabled == (word == "enabled")
	case "checked", "unchecked":
		return s.Checked != nil && !s.Mixed && *s.Checked == (word == "checked")
	}
	return s.Visible
}

// State reads an element's state.
func (e *Element) State(ctx context.Context) (State, error) { return stateOp.Call(ctx, e, nil) }
