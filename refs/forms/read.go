package forms

import (
	"context"

	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/view"
)

// contents are what a field holds.
type contents struct {
	Value  string  `json:"value"`
	Joined *string `json:"joined"` // the values of a code's boxes
}

// reading is a field as it is now, or as it was when it left the page.
type reading struct {
	contents
	Control *view.Control `json:"control"` // nil once it has left
	Before  string        `json:"before"`  // the caret
	After   string        `json:"after"`
	// CaretHidden is set for e-mail and number inputs, which do not tell where their caret is.
	CaretHidden bool     `json:"caretHidden"`
	Min         *float64 `json:"min"`
	Max         *float64 `json:"max"`
	Vertical    bool     `json:"vertical"`
	Committed   bool     `json:"committed"`
	// Suggested says that a list under the field offers just its text.
	Suggested bool `json:"suggested"`

	// With these two the script has nothing to read. readBy finds other evidence, or fails.
	Replaced    bool `json:"replaced"`    // the document
	Untraceable bool `json:"untraceable"` // several fields may be the one that was there
}

// traits are what a field is known by when the page draws it anew. Only the script reads them.
type traits struct {
	Tag    string   `json:"tag"`
	Kind   string   `json:"kind"`
	Names  []string `json:"names"`
	Keys   []string `json:"keys"`
	Row    string   `json:"row"`
	Secret bool     `json:"secret"`
}

// isGone reports whether the field that got the input is no more, so that it must get no further input.
func (f *field) isGone() bool { return f.left || f.redrawn }

func (f *field) watchLeaving() { f.lastContents = refs.Start(f.Element, lastContentsOp, nil) }

// read reads the field, and brings its description up to date. It fails as unconfirmed if nothing tells what it holds.
func (f *field) read(ctx context.Context) (reading, error) {
	now, err := readFieldOp.Call(ctx, f, nil)
	return f.interpret(ctx, now, err)
}

// readBack reads the field once the page has had its say: many undo or reformat a change a moment later.
func (f *field) readBack(ctx context.Context) (reading, error) {
	if err := f.page.Settle(ctx); err != nil && !fault.Is(err, "tab_closed") {
		return reading{}, err
	}
	return f.read(ctx)
}

func (f *field) interpret(ctx context.Context, now reading, err error) (reading, error) {
	switch {
	case refs.Replaced(err), now.Replaced:
		return f.readInNewDocument(ctx)
	case err != nil:
		return now, err
	case now.Untraceable:
		return now, f.unconfirmed("the page then moved its row, or drew it anew among others like it")
	}
	if f.left = now.Control == nil; f.left {
		f.Value, f.States, f.Options = "", nil, nil
	} else {
		f.Control = *now.Control
	}
	return now, nil
}

// readInNewDocument goes by the same field of the new page, and where that has none, by what the old one held at last.
func (f *field) readInNewDocument(ctx context.Context) (reading, error) {
	f.Traits.Secret = f.Secret
	if successor, _ := successorOp.Call(ctx, f.Frame, f.Traits); successor != nil && !f.isGone() {
		f.Control, f.redrawn = *successor, true
		return f.read(ctx)
	}
	f.left, f.Value, f.States, f.Options = true, "", nil, nil
	if last := f.heldAtLast(); last != nil {
		return reading{contents: *last}, nil
	}
	return reading{}, f.unconfirmed("the page was then replaced")
}

// heldAtLast is nil unless the field's document has been left.
func (f *field) heldAtLast() *contents {
	if f.lastContents == nil {
		return nil
	}
	return f.lastContents()
}

// describe brings up to date the description of a field that is known to be set, if it can still be read.
func (f *field) describe(ctx context.Context) error {
	if _, err := f.read(ctx); !fault.Is(err, "unconfirmed") {
		return err
	}
	return nil
}
