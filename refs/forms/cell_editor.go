package forms

import (
	"context"
	"slices"
	"strings"
	"time"

	"tabwire/internal/fault"
	"tabwire/refs"
)

// An editor whose code is loaded on first use gets this long.
const lateEditor = time.Second

// openEditor tries what people do, the mildest first. It stops as soon as the cell has changed.
func (e *cellEdit) openEditor(ctx context.Context) error {
	before := e.now.Text
	hasAnswered := func() bool { return e.now.Editor != nil || (e.now.Cell != nil && e.now.Text != before) }
	lacksFocus := func() bool { return !e.now.HasFocus }
	focus := func() error { return focusCellOp.Do(ctx, e.Element, nil) }
	// A click or an Enter could press a control in the cell. Keys are sent only while the cell has them.
	for _, way := range []struct {
		name  string
		apt   func() bool
		input func() error
	}{
		{"a click", func() bool { return !e.cell.HasControls && !e.cell.OnCanvas }, func() error { return e.clickCell(ctx, 1) }},
		{"a double click", func() bool { return !e.cell.HasControls && !e.cell.OnCanvas }, func() error { return e.clickCell(ctx, 2) }},
		{"focus", lacksFocus, focus},
		// A canvas that is entered may first hand the focus to a cell of its own choice.
		{"focus", func() bool { return e.cell.OnCanvas && lacksFocus() }, focus},
		{"F2", func() bool { return e.now.HasFocus }, func() error { return e.press(ctx, "F2") }},
		{"Enter", func() bool { return e.now.HasFocus && !e.cell.HasControls }, func() error { return e.press(ctx, "Enter") }},
	} {
		if hasAnswered() || e.now.Cell == nil || !way.apt() {
			continue
		}
		if err := e.send(ctx, way.name, way.input); err != nil {
			return err
		}
	}
	since := time.Now()
	return e.page.Retry(ctx, func() error {
		if hasAnswered() {
			return nil
		}
		if err := e.look(ctx); err != nil || hasAnswered() {
			return err
		}
		failure := fault.New("not_editable", "%s opened no editor after %s", e.name(), strings.Join(slices.Compact(e.inputs), ", ")).
			WithHint("tabwire snapshot    # the cell may be read-only, or be edited somewhere else")
		if time.Since(since) < lateEditor && e.now.Cell != nil {
			return refs.NotYet(failure)
		}
		return failure
	})
}

// clickCell follows the cell if scrolling it into sight has the grid draw it anew.
func (e *cellEdit) clickCell(ctx context.Context, count int) error {
	return e.page.Retry(ctx, func() error {
		if err := e.look(ctx); err != nil {
			return err
		}
		return e.Click(ctx, refs.Click{Count: count})
	})
}

func (e *cellEdit) setEditor(ctx context.Context, value cellValue) (Done, error) {
	editor, err := e.fieldToSet(ctx, *e.now.Editor)
	if err != nil {
		return Done{}, err
	}
	e.Notation.Language = editor.Notation.Language
	var done Done
	err = e.page.Retry(ctx, func() (err error) {
		done, err = value.set(editor)
		return err
	})
	if err != nil {
		return Done{}, err
	}
	e.inputs, e.hadEditor = []string{"the value"}, true
	if now, err := editor.read(ctx); err == nil && now.Control != nil {
		e.held = now.Value
	}
	return done, e.look(ctx)
}

// commit ends the edit, unless a choice has already done so.
func (e *cellEdit) commit(ctx context.Context, value cellValue) error {
	if e.now.Editor == nil {
		return nil
	}
	editor, err := e.part(ctx, *e.now.Editor)
	if err != nil {
		return err
	}
	// Enter would open a list again. Where it adds a line, the editor is set anew and left by Tab.
	if !editor.is(kindDropdown) {
		if err := e.sendKey(ctx, "Enter"); err != nil || e.now.Editor == nil {
			return err
		}
		if now, err := editor.read(ctx); err == nil && now.Value != e.held && strings.Contains(now.Value, "\n") {
			if _, err := value.set(editor); err != nil {
				return err
			}
		}
	}
	if err := e.sendKey(ctx, "Tab"); err != nil || e.now.Editor == nil {
		return err
	}
	e.cancel(ctx)
	return fault.New("value_rejected", "the editor of %s did not close after Enter or Tab, so the edit was cancelled", e.name()).
		WithHint("tabwire snapshot    # the page may say why")
}

// cancel presses Escape only while the editor is open, as otherwise it would close a dialog around the grid.
func (e *cellEdit) cancel(ctx context.Context) {
	for range 2 {
		if e.look(ctx) != nil || e.now.Editor == nil || e.sendKey(ctx, "Escape") != nil {
			return
		}
	}
}

// confirm reads the cell back. One that shows its value in another form is asked through its editor.
func (e *cellEdit) confirm(ctx context.Context, done Done, wanted, before string) (Done, error) {
	e.leaveNextEditor(ctx)
	if e.now.Cell == nil {
		e.findAgain(ctx)
	}
	sent := strings.Join(e.inputs, " and ")
	outcome := e.judge(ctx, wanted, e.now.Text)
	switch {
	case e.now.Cell == nil:
		return Done{}, fault.New("unconfirmed", "%s was sent %s, and its row has moved or gone since", e.name(), sent).
			WithHint("tabwire read 'row=TEXT >> col=NAME'    # with a text that the row has now")
	case outcome >= reformatted:
		done.Reformatted = outcome == reformatted
		return e.done(done), nil
	case e.cell.Field != nil:
		return Done{}, e.rejected(before)
	}
	shown := e.now.Text
	kept, known := e.readThroughEditor(ctx)
	switch {
	case known && (e.judge(ctx, wanted, kept) >= reformatted || (e.held != "" && kept == e.held)):
		done.Reformatted = !done.Already && wanted != "true" && wanted != "false"
		return e.done(done), nil
	case known || shown == before:
		return Done{}, e.rejected(before)
	}
	return Done{}, fault.New("unconfirmed", "%s was sent %s, and now shows %s", e.name(), sent, e.shown(shown)).
		WithHint("tabwire snapshot    # that may be the value in another form")
}

// leaveNextEditor closes the editor that some grids open in the next cell when one is committed.
func (e *cellEdit) leaveNextEditor(ctx context.Context) {
	if e.now.OtherEditor {
		inputs := e.inputs
		_ = e.sendKey(ctx, "Escape")
		e.inputs = inputs
	}
}

// findAgain looks for a row that has moved, as the edited one does in a sorted grid. Only a text still means the same row.
func (e *cellEdit) findAgain(ctx context.Context) {
	if cell, isCell := e.target.Cell(); !isCell || cell.Row == nil || cell.Row.Number > 0 || e.target.Nth != nil {
		return
	}
	if _, err := e.page.One(ctx, e.target); err == nil {
		_ = e.look(ctx)
	}
}

func (e *cellEdit) readThroughEditor(ctx context.Context) (value string, known bool) {
	if !e.hadEditor {
		return "", false // It has no editor, and a second press would turn it back.
	}
	defer e.cancel(ctx)
	if e.openEditor(ctx) != nil || e.now.Editor == nil {
		return "", false
	}
	editor, err := e.part(ctx, *e.now.Editor)
	if err != nil {
		return "", false
	}
	now, err := editor.read(ctx)
	return now.Value, err == nil && now.Control != nil
}

func (e *cellEdit) rejected(before string) error {
	became := "it became " + e.shown(e.now.Text)
	if e.now.Text == before {
		became = "it is still " + e.shown(before)
	}
	return fault.New("value_rejected", "%s did not keep the value: %s", e.name(), became).WithHint("tabwire snapshot    # the page may say why")
}
