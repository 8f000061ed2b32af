// Package forms sets form fields of every kind, native or drawn by a widget, and reads each one back.
package forms

import (
	"context"
	"slices"

	"tabwire/cdp/tab"
	"tabwire/refs"
	"tabwire/refs/view"
)

// kind is how a field is operated. The script's kindOf tells them apart.
type kind string

const (
	kindText       kind = "text"     // an input or textarea
	kindPreset     kind = "preset"   // a date, time, colour or range input
	kindRich       kind = "rich"     // contenteditable
	kindCode       kind = "code"     // CodeMirror, Monaco, Ace
	kindTerminal   kind = "terminal" // xterm.js
	kindStepper    kind = "stepper"  // an ARIA slider or spinbutton
	kindSegments   kind = "segments" // a date drawn as three spinbuttons
	kindToggle     kind = "toggle"
	kindRadio      kind = "radio"
	kindRadios     kind = "radios"
	kindCheckboxes kind = "checkboxes" // a box that holds several, and no other field
	kindSelect     kind = "select"
	kindList       kind = "list" // a listbox that is always open
	kindDropdown   kind = "dropdown"
	kindCalendar   kind = "calendar"
	kindFile       kind = "file"
)

// Done is what setting a field came to.
type Done struct {
	// Element is the field as it is now.
	Element *refs.Element
	// Chosen are the labels of the options, or the date, that were picked.
	Chosen []string
	// Already says that the field was as wanted, and was left alone.
	Already bool
	// Reformatted says that the page keeps the value in another spelling.
	Reformatted bool
	// Tags are what the page has made of the text, which the field then no longer holds.
	Tags []string
	// Clicked says that what was chosen is a menu's command or a link, which leaves no state to read back.
	Clicked bool
	// Left says that the field has left the page, and held the value when it did.
	Left bool
	// Committed says that no Enter is left to press: a cell's editor or a terminal has had it.
	Committed bool

	suggested bool // see reading
}

// field is a form field that was found, with the facts that decide how to set it.
type field struct {
	*refs.Element
	facts
	page *refs.Page
	// byGroup says that a radio button was found by the name of its group.
	byGroup bool
	// patient says that the command allows more than the usual time for an option to come.
	patient bool
	// sent is the input so far, as a message words it.
	sent string
	// pressed counts the keys of its runs.
	pressed int
	// lastContents gives what the field held when its document was left.
	lastContents func() *contents
	// left and redrawn say that the field has left the page, or that this one stands for it in a new document.
	left, redrawn bool
}

type facts struct {
	Kind        kind           `json:"kind"`
	Itself      view.Control   `json:"control"`
	Face        view.Control   `json:"face"`  // what a person presses to use it
	Parts       []view.Control `json:"parts"` // a code's boxes, or a date's year, month and day
	Type        string         `json:"type"`  // of an input
	Disabled    bool           `json:"disabled"`
	ReadOnly    bool           `json:"readOnly"`
	Secret      bool           `json:"secret"`
	MaxLength   int            `json:"maxLength"` // negative for none
	Suggests    bool           `json:"suggests"`
	HasCalendar bool           `json:"hasCalendar"`
	IsCell      bool           `json:"isCell"` // a grid's, with no field of its own
	Opener      *opener        `json:"opener"` // of a dropdown
	Notation    notation       `json:"notation"`
	Traits      traits         `json:"traits"`
	// InnerFrame is set where the field is a frame, which may hold an editor.
	InnerFrame string `json:"frame"`
	Begun      *start `json:"begun"` // if the call that found it has begun the edit too
}

// element makes an element of a control in the field's frame.
func (f *field) element(control view.Control) *refs.Element {
	return &refs.Element{Control: control, Frame: f.Frame, Visible: true}
}

// part makes a field of a control that belongs to this one.
func (f *field) part(ctx context.Context, control view.Control) (*field, error) {
	part, err := fieldOf(ctx, f.page, f.element(control))
	if err != nil {
		return nil, err
	}
	return part, part.prepare(ctx)
}

// prepare comes between finding a field and sending it input.
func (f *field) prepare(ctx context.Context) error {
	if f.Begun == nil {
		f.watchLeaving()
	}
	return f.checkSecretOrigin(ctx)
}

// checkSecretOrigin checks that the command's secret, if it has one, may go into the field, whose value is then never shown.
func (f *field) checkSecretOrigin(ctx context.Context) error {
	f.Secret = f.Secret || f.page.Secrecy != nil
	return f.Frame.CheckSecretOrigin(ctx, f.Element)
}

func (f *field) is(kinds ...kind) bool { return slices.Contains(kinds, f.Kind) }

func (f *field) done() Done { return Done{Element: f.Element, Left: f.left} }

// press sends keys one after another, each written as for the press verb.
func (f *field) press(ctx context.Context, chords ...string) error {
	for _, text := range chords {
		chord, err := tab.ParseChord(text)
		if err == nil {
			err = f.page.Tab.Press(ctx, chord...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// click presses a control of the field, waiting for it if need be, and lets the page react.
func (f *field) click(ctx context.Context, control view.Control) error {
	if err := f.page.Retry(ctx, func() error { return f.element(control).Click(ctx, refs.Click{}) }); err != nil {
		return err
	}
	return f.page.Settle(ctx)
}
