// Package view words what a page shows, for a reader who pays per token.
package view

import (
	"encoding/json"
	"strconv"
	"strings"

	"tabwire/internal/quote"
)

// Ref is an element's number in its tab. It is read as a number and written as "e12".
type Ref int

func (r Ref) String() string { return "e" + strconv.Itoa(int(r)) }

// MarshalJSON writes the ref as users type it.
func (r Ref) MarshalJSON() ([]byte, error) { return json.Marshal(r.String()) }

// Control is one element as a view describes it.
type Control struct {
	Ref         Ref      `json:"ref,omitempty"`
	Role        string   `json:"role"`
	Name        string   `json:"name"`
	Guess       string   `json:"guess,omitempty"` // stands in for a missing name
	Value       string   `json:"value,omitempty"`
	Placeholder string   `json:"placeholder,omitempty"`
	States      []string `json:"states,omitempty"`
	Options     []string `json:"options,omitempty"`
	URL         string   `json:"url,omitempty"`
	Context     string   `json:"context,omitempty"` // its row's text
	Header      string   `json:"header,omitempty"`  // a column's name, without what else its header holds
}

// Label is the ref, role and name: enough to know which element is meant.
func (c Control) Label() string {
	var text strings.Builder
	c.writeLabel(&text, true)
	return strings.TrimSpace(text.String())
}

// LabelInRow adds the text of the row, for telling look-alikes apart.
func (c Control) LabelInRow() string {
	if c.Context == "" {
		return c.Label()
	}
	return c.Label() + " in " + quote.Text(c.Context)
}

// String is the label with the value and states.
func (c Control) String() string {
	var text strings.Builder
	c.write(&text, true)
	return strings.TrimSpace(text.String())
}

func (c Control) write(text *strings.Builder, withRole bool) {
	if c.Guess == c.Value && c.Name == "" {
		c.Guess = ""
	}
	c.writeLabel(text, withRole)
	c.writeDetails(text)
}

func (c Control) writeLabel(text *strings.Builder, withRole bool) {
	if c.Ref != 0 {
		text.WriteString(c.Ref.String())
	}
	if withRole {
		text.WriteString(" " + quote.Line(c.Role))
	}
	// In a list of controls, the guess fills in the name too. A placeholder must not pass for a label or a value.
	if c.Name != "" && c.Name != "~"+c.Guess && c.Name != c.Placeholder {
		text.WriteString(" " + quote.Text(c.Name))
	}
	if c.Guess != "" {
		text.WriteString(" ~" + bareIfPlain(c.Guess))
	}
}

func (c Control) writeDetails(text *strings.Builder) {
	if c.Value != "" {
		text.WriteString(" =" + bareIfNumber(c.Value))
	}
	if c.Placeholder != "" && (c.Value == "" || (c.Name == c.Placeholder && c.Guess == "")) {
		text.WriteString(" (placeholder " + quote.Text(c.Placeholder) + ")")
	}
	for _, state := range c.States {
		text.WriteString(" " + state)
	}
	if len(c.Options) > 0 {
		options := make([]string, len(c.Options))
		for i, option := range c.Options {
			options[i] = quote.Text(option)
		}
		text.WriteString(" of [" + strings.Join(options, " ") + "]")
	}
	if c.URL != "" {
		text.WriteString(" <" + quote.Line(quote.Clip(c.URL, 300)) + ">")
	}
}

// bareIfPlain leaves the quotes off one lower-case word, which can be mistaken for nothing else.
func bareIfPlain(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return quote.Text(text)
	}
	return text
}

func bareIfNumber(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return (r < '0' || r > '9') && r != '.' && r != '-' }) {
		return quote.Text(text)
	}
	return text
}
