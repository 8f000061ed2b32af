// Package fingerprint decides which of a page's elements, if any, is one that was recorded.
// It would rather find none than the wrong one.
package fingerprint

import (
	"slices"
	"strings"

	"tabwire/internal/quote"
)

// Fingerprint is the script's Traits: what an element looked like when it was recorded, or looks like now.
type Fingerprint struct {
	Role string `json:"role"`
	Name string `json:"name,omitempty"`
	// Count is a number in its name that says how many there are of something, and so will change.
	Count       string `json:"count,omitempty"`
	Placeholder string `json:"placeholder,omitempty"` // unless that is its name
	TestID      string `json:"testid,omitempty"`
	ID          string `json:"id,omitempty"`
	Field       string `json:"field,omitempty"` // the name under which a form sends it
	Href        string `json:"href,omitempty"`
	Type        string `json:"type,omitempty"`
	// Row is the texts that single out its row when recorded, and all the row's first texts when seen now.
	Row     []string `json:"row,omitempty"`
	Section string   `json:"section,omitempty"`
	Near    []string `json:"near,omitempty"`
	At      []int    `json:"at,omitempty"` // none for a hidden element
	Frame   string   `json:"frame,omitempty"`
	// Repeated says that others had its name too, so that only its surroundings tell it from them.
	Repeated bool `json:"repeated,omitempty"`
	// Twins says that some of those were in its own row or section too.
	Twins bool `json:"twins,omitempty"`
	// Lang is the page's language, and Markup a checksum of the wordless markup by which it differs from all others.
	Lang   string `json:"lang,omitempty"`
	Markup string `json:"markup,omitempty"`
	// For is the checksum of the target that it was recorded with. A copy would be edited along with the target.
	For string `json:"for,omitempty"`

	// The rest is said only of a candidate. Guesses are other names that it could have been recorded under.
	Guesses []string `json:"guesses,omitempty"`
	// Selected says that the step's selector matches it alone, and not by its position.
	Selected bool `json:"-"`
}

func (f Fingerprint) String() string {
	text := quote.Line(f.Role)
	if f.Name != "" {
		text += " " + quote.Text(f.Name)
	}
	switch {
	case len(f.Row) > 0:
		text += " of " + quote.Text(f.Row[0])
	case f.Section != "":
		text += " in " + quote.Text(f.Section)
	}
	return text
}

// roleFamilies are the roles that a redesign swaps for one another. The first is that of anything pressed.
var roleFamilies = [][]string{
	{"button", "link", "menuitem", "tab", "treeitem"},
	{"textbox", "searchbox", "combobox", "spinbutton", "listbox"},
	{"checkbox", "switch", "menuitemcheckbox"},
	{"radio", "menuitemradio"},
	{"option"},
	{"slider"},
}

const textFields = 1

// family is -1 for what is no control.
func (f Fingerprint) family() int {
	return slices.IndexFunc(roleFamilies, func(roles []string) bool { return slices.Contains(roles, f.Role) })
}

// IsControl tells what a person operates from plain text and containers.
func (f Fingerprint) IsControl() bool { return f.family() >= 0 }

// Roles lists the roles of the controls that the element could have become.
func (f Fingerprint) Roles() []string { return roleFamilies[max(f.family(), 0)] }

// handles are what the page's own code knows an element by, the most telling first.
type handles [5]string

// The kinds of handle, as a report calls them.
const (
	byTestID      = "test id"
	byHref        = "link target"
	byField       = "field name"
	byID          = "id"
	byPlaceholder = "placeholder"
)

var handleKinds = handles{byTestID, byHref, byField, byID, byPlaceholder}

func (f Fingerprint) handles() handles {
	return handles{f.TestID, f.Href, f.Field, f.ID, f.Placeholder}
}

// words is its name without its count.
func (f Fingerprint) words() string {
	if f.Count == "" {
		return f.Name
	}
	return strings.Replace(f.Name, f.Count, "", 1)
}
