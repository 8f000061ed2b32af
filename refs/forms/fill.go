package forms

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf16"

	"tabwire/refs"
	"tabwire/refs/locator"
)

// A mask is never longer than this. Longer text is not worth a second try key by key.
const longestMask = 64

// Fill replaces a field's value, and reads it back.
func Fill(ctx context.Context, page *refs.Page, target locator.Locator, value string) (Done, error) {
	var args fieldArgs
	if !strings.ContainsAny(value, "\r\n") {
		args.FillLength = new(lengthOf(value))
	}
	return withCellOr(ctx, page, target, args, fillCell(ctx, value), func(f *field) (Done, error) { return f.fillAndRead(ctx, value, f.readLast) })
}

// fill is a part of setting a widget or a form.
func (f *field) fill(ctx context.Context, value string) (Done, error) {
	return f.fillAndRead(ctx, value, f.readBack)
}

func (f *field) fillAndRead(ctx context.Context, value string, read reader) (Done, error) {
	value = strings.ReplaceAll(value, "\r\n", "\n")
	if err := f.canHold(ctx, value); err != nil {
		return Done{}, err
	}
	if err := f.locked(); err != nil {
		return Done{}, err
	}
	switch {
	case f.spreads(value):
		return f.fillBoxes(ctx, value)
	case f.is(kindPreset):
		return f.fillPreset(ctx, value)
	case f.is(kindStepper):
		return f.fillStepper(ctx, value)
	case f.is(kindSegments):
		return f.fillSegments(ctx, value)
	}
	start, err := f.begin(ctx, "all")
	if err != nil {
		return Done{}, err
	}
	var done Done
	if f.is(kindText) {
		done, err = f.fillText(ctx, start.Value, value, read)
	} else {
		done, err = f.fillEditor(ctx, start.Value, value)
	}
	return done, err
}

// canHold refuses, with the field untouched, a value that it plainly cannot take.
func (f *field) canHold(ctx context.Context, value string) error {
	switch {
	case !f.is(kindText, kindPreset, kindRich, kindCode, kindStepper, kindSegments):
		return f.wrongKind("not_editable", "is not a text field")
	case f.spreads(value):
		return f.fitsBoxes(value)
	case f.is(kindPreset) || f.Type == "number":
		_, err := f.normalized(ctx, value)
		return err
	case f.Type != "" && strings.ContainsAny(value, "\r\n"):
		return f.badValue("holds one line, and the value has a line break", "remove the line break; --submit presses Enter")
	case f.MaxLength >= 0 && lengthOf(value) > f.MaxLength:
		return f.badValue(fmt.Sprintf("holds at most %d characters, and the value is longer", f.MaxLength), "shorten the value")
	}
	return nil
}

// lengthOf counts as maxlength does.
func lengthOf(value string) int { return len(utf16.Encode([]rune(value))) }

type start struct {
	Value    string `json:"value"`
	HadFocus bool   `json:"hadFocus"`
}

// begin checks that a person could reach the field, focuses it, and puts the caret at the "end" or over "all".
func (f *field) begin(ctx context.Context, caret string) (found start, err error) {
	if begun := f.Begun; begun != nil {
		f.Begun = nil
		return *begun, nil
	}
	// The op checks its own document, which saves a call where that is the only one.
	if f.Frame.Parent != nil {
		if _, err := f.element(f.Face).Reach(ctx, refs.Aim{}); err != nil {
			return found, err
		}
	}
	return beginEditOp.Call(ctx, f, editArgs{caret})
}

func (f *field) fillText(ctx context.Context, old, value string, read reader) (Done, error) {
	now, err := f.overwrite(ctx, old, value, read)
	if err == nil && !now.Gone && f.judge(value, now.Value) == lost && now.Value != "" && len(value) <= longestMask && f.Type != "" {
		// Some masks understand only single keys. A field that emptied itself may have used the value, and gets no second one.
		now, err = f.retype(ctx, value)
	}
	if err != nil || now.Gone {
		return f.done(), err
	}
	if outcome := f.judge(value, now.Value); outcome != lost {
		return Done{Element: f.Element, Reformatted: outcome == reformatted}, nil
	}
	return Done{}, f.rejectedAndUndone(now.Value, f.restore(ctx, now.Value, old))
}

// replaceSelection leaves out the key that deletes on an empty field, where it may remove a tag.
func (f *field) replaceSelection(ctx context.Context, old, value string) error {
	switch {
	case value != "":
		return f.page.Tab.Insert(ctx, value)
	case old != "":
		return f.press(ctx, "Backspace")
	}
	return nil
}

// overwrite replaces the selected text, and reads the field back.
func (f *field) overwrite(ctx context.Context, old, value string, read reader) (reading, error) {
	if err := f.replaceSelection(ctx, old, value); err != nil {
		return reading{}, err
	}
	return read(ctx)
}

func (f *field) retype(ctx context.Context, value string) (reading, error) {
	found, err := f.begin(ctx, "all")
	if err == nil {
		_, err = f.overwrite(ctx, found.Value, "", f.readBack)
	}
	if err == nil {
		err = f.guardedKeys(ctx, value, 0)
	}
	if err != nil {
		return reading{}, err
	}
	return f.readBack(ctx)
}

// restore puts a text field's earlier value back, and reports whether it holds that now.
func (f *field) restore(ctx context.Context, current, old string) bool {
	if current == old {
		return true
	}
	if _, err := f.begin(ctx, "all"); err != nil {
		return false
	}
	now, err := f.overwrite(ctx, current, old, f.readBack)
	return err == nil && now.Value == old
}
