package forms

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf16"

	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
)

// A mask is never longer than this. Longer text is not worth a second try key by key.
const longestMask = 64

// Filling says how to fill.
type Filling struct {
	// Replace is the one passage that the value takes the place of. Without it, that is the whole text.
	Replace *string
	// ThenEnter says that Enter follows, which commits the value in place of leaving the field.
	ThenEnter bool
}

// Fill replaces a field's value, commits it, and reads it back. The field keeps the focus.
func Fill(ctx context.Context, page *refs.Page, target locator.Locator, value string, how Filling) (Done, error) {
	var args fieldArgs
	if !strings.ContainsAny(value, "\r\n") && how.Replace == nil {
		args.FillLength = new(lengthOf(value))
	}
	end := commitInPlace
	if how.ThenEnter {
		end = keepEditing
	}
	if how.Replace != nil {
		return with(ctx, page, target, args, func(f *field) (Done, error) { return f.replace(ctx, *how.Replace, value, end) })
	}
	return withCellOr(ctx, page, target, args, fillCell(ctx, value), func(f *field) (Done, error) { return f.fill(ctx, value, end) })
}

func (f *field) fill(ctx context.Context, value string, end ending) (Done, error) {
	value = strings.ReplaceAll(value, "\r\n", "\n")
	if f.is(kindTerminal) {
		return f.fillTerminal(ctx, value, end)
	}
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
	if f.is(kindText) {
		return f.fillText(ctx, start.Value, value, end)
	}
	return f.fillEditor(ctx, start.Value, value, end)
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
	f.sent = "got the text"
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

func (f *field) fillText(ctx context.Context, old, value string, end ending) (Done, error) {
	if err := f.replaceSelection(ctx, old, value); err != nil {
		return Done{}, err
	}
	now, err := f.endEdit(ctx, value, end)
	// Some masks understand only single keys. A field that emptied itself may have used the value, and gets no second one.
	if err == nil && !now.Committed && !f.isGone() && now.Value != "" && len(value) <= longestMask && f.Type != "" &&
		f.judge(ctx, value, now.Value) == lost && f.tagsOf(ctx, value, now.Value) == nil {
		if err = f.retype(ctx, value); err == nil {
			now, err = f.endEdit(ctx, value, end)
		}
	}
	if err != nil {
		return Done{}, err
	}
	return f.conclude(ctx, value, now, func() bool { return f.restore(ctx, now, old) })
}

// conclude decides whether a text or an editor has kept a value, and has undo put the old one back if it has not.
func (f *field) conclude(ctx context.Context, value string, now reading, undo func() bool) (Done, error) {
	done := f.done()
	done.suggested = now.Suggested
	switch f.judge(ctx, value, now.Value) {
	case exact:
		return done, nil
	case reformatted:
		done.Reformatted = true
		return done, nil
	case doubtful:
		return Done{}, f.doubtfulNumber(now.Value)
	default:
		if done.Tags = f.tagsOf(ctx, value, now.Value); done.Tags != nil {
			return done, nil
		}
	}
	failure := fault.From(f.rejectedAndUndone(now.Value, !f.isGone() && undo()))
	if now.Committed && failure.Code == "value_rejected" {
		return Done{}, failure.WithHint("that happened as the field was left; check its format and range, or add --submit if it needs Enter")
	}
	return Done{}, failure
}

// replaceSelection leaves out the key that deletes on an empty field, where it may remove a tag.
func (f *field) replaceSelection(ctx context.Context, old, value string) error {
	switch {
	case value != "":
		return f.insert(ctx, value)
	case old != "":
		return f.press(ctx, "Backspace")
	}
	return nil
}

// overwrite replaces the selected text, and reads the field back.
func (f *field) overwrite(ctx context.Context, old, value string) (reading, error) {
	if err := f.replaceSelection(ctx, old, value); err != nil {
		return reading{}, err
	}
	return f.readBack(ctx)
}

func (f *field) retype(ctx context.Context, value string) error {
	found, err := f.begin(ctx, "all")
	if err == nil {
		f.watchLeaving()
		_, err = f.overwrite(ctx, found.Value, "")
	}
	if err != nil {
		return err
	}
	return f.guardedKeys(ctx, value, 0)
}

// restore puts a text field's earlier value back, and reports whether it holds that now.
func (f *field) restore(ctx context.Context, current reading, old string) bool {
	if current.Value == old {
		return true
	}
	if _, err := f.begin(ctx, "all"); err != nil {
		return false
	}
	now, err := f.overwrite(ctx, current.Value, old)
	// A page that has heard of the wrong value must hear of the old one too.
	if err == nil && current.Committed {
		now, err = f.commit(ctx, f, now.Value, commitInPlace)
	}
	return err == nil && now.Value == old
}
