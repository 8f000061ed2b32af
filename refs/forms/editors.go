package forms

import (
	"context"
	"strings"
	"unicode/utf8"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// fillEditor replaces the text of a rich text or code editor. These keep a model and a selection of their own, and
// follow only what looks like a person's editing.
func (f *field) fillEditor(ctx context.Context, old, value string, end ending) (Done, error) {
	err := f.selectAll(ctx)
	if err == nil && f.is(kindCode) {
		old, err = f.selectedCode(ctx)
	}
	if err == nil {
		err = f.enter(ctx, value)
	}
	if err != nil {
		return Done{}, err
	}
	now, err := f.editorText(ctx)
	switch {
	case err != nil, f.isGone(), now.Value == value, now.Value == old:
	case old != "" && now.Value == old+value:
		now, err = f.clearAndEnter(ctx, value)
	case f.is(kindCode) && utf8.RuneCountInString(value) == 1:
		now, err = f.enterPadded(ctx, value)
	}
	if err != nil {
		return Done{}, err
	}
	return f.concludeEditor(ctx, old, value, now, end)
}

func (f *field) concludeEditor(ctx context.Context, old, value string, now reading, end ending) (done Done, err error) {
	switch kept := f.judge(ctx, value, now.Value) != lost; {
	case f.is(kindCode) && f.isGone():
		return Done{}, f.unconfirmed("it then left the page")
	case kept && f.is(kindRich) && end != keepEditing && !f.isGone():
		if now, err = f.commit(ctx, f, now.Value, end); err != nil {
			return Done{}, err
		}
	case !kept && now.Value == old && !f.isGone() && f.tagsOf(ctx, value, now.Value) == nil:
		return Done{}, fault.New("value_rejected", "%s ignored the text, and is unchanged", f.Label()).
			WithHint("tabwire snapshot    # the editor may be read-only")
	}
	return f.conclude(ctx, value, now, func() bool { return now.Value == old || f.undo(ctx, old) })
}

// undo reports whether the editor has its old text again. Unlike typing that, it brings back the formatting too.
func (f *field) undo(ctx context.Context, old string) bool {
	if f.press(ctx, "ControlOrMeta+z") != nil {
		return false
	}
	now, err := f.editorText(ctx)
	return err == nil && now.Value == old
}

// clearAndEnter serves an editor that adds text to a selection where others replace it.
func (f *field) clearAndEnter(ctx context.Context, value string) (reading, error) {
	for _, text := range []string{"", value} {
		if err := f.selectAll(ctx); err != nil {
			return reading{}, err
		}
		if err := f.enter(ctx, text); err != nil {
			return reading{}, err
		}
	}
	return f.editorText(ctx)
}

// enterPadded serves Ace, which takes one pasted character for a typed one: it closes a bracket, or wraps the selection in it.
func (f *field) enterPadded(ctx context.Context, character string) (reading, error) {
	err := f.selectAll(ctx)
	if err == nil {
		err = f.enter(ctx, character+"x")
	}
	if err == nil {
		err = f.page.Settle(ctx)
	}
	if err == nil {
		err = f.press(ctx, "Backspace")
	}
	if err != nil {
		return reading{}, err
	}
	return f.editorText(ctx)
}

// judgeEditor is strict with code, where indentation has meaning. HTML can keep a run of spaces only as non-breaking ones.
func (f *field) judgeEditor(wanted, got string) match {
	switch {
	case wanted == got, f.is(kindRich) && strings.ReplaceAll(got, "\u00a0", " ") == wanted:
		return exact
	case f.is(kindRich) && strings.Join(strings.Fields(wanted), " ") == strings.Join(strings.Fields(got), " "):
		return reformatted
	}
	return lost
}

func (f *field) selectAll(ctx context.Context) error {
	if err := f.press(ctx, "ControlOrMeta+a"); err != nil {
		return err
	}
	// Editors learn of a new selection from an event that comes a task later.
	if err := f.page.Settle(ctx); err != nil {
		return err
	}
	return keepsFocusOp.Do(ctx, f, nil)
}

func (f *field) enter(ctx context.Context, value string) error {
	if value == "" {
		return f.press(ctx, "Backspace")
	}
	if f.is(kindCode) {
		if taken, err := pasteCodeOp.Input(ctx, f, textArgs{value}); err != nil || taken {
			return err
		}
	}
	return f.insert(ctx, value)
}

// editorText reads back an editor's whole text, and leaves the caret at its end.
func (f *field) editorText(ctx context.Context) (reading, error) {
	now, err := f.readBack(ctx)
	if err != nil || f.isGone() || !f.is(kindCode) {
		return now, err
	}
	if err = f.selectAll(ctx); err == nil {
		now.Value, err = f.selectedCode(ctx)
	}
	if err == nil {
		err = f.press(ctx, "ArrowRight")
	}
	if !f.Secret {
		f.Value = quote.Clip(now.Value, shownLength)
	}
	return now, err
}

func (f *field) selectedCode(ctx context.Context) (text string, err error) {
	text, err = copyCodeOp.Call(ctx, f, nil)
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}
