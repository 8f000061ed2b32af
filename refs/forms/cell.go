package forms

import (
	"context"
	"strconv"
	"strings"

	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	beginCellEditOp script.ElementOp[script.None, cellFacts]   = "grid.beginCellEdit"
	readCellOp      script.Op[script.None, cellReading]        = "grid.readCell"
	focusCellOp     script.ElementOp[script.None, script.None] = "grid.focusCell"
)

type cellFacts struct {
	Label  string `json:"label"` // its row and its column
	Column string `json:"column"`
	URL    string `json:"url"`
	// HoldsData is false for a cell that is picked, as a seat or a colour is, and that a click would choose.
	HoldsData bool `json:"holdsData"`
	ReadOnly  bool `json:"readOnly"`
	// Field is one that the cell always shows, and that needs no opening.
	Field       *view.Control `json:"field"`
	HasControls bool          `json:"hasControls"`
	OnCanvas    bool          `json:"onCanvas"`
}

type cellReading struct {
	Cell     *view.Control `json:"cell"` // nil once its row cannot be told
	Text     string        `json:"text"`
	Editor   *view.Control `json:"editor"`
	HasFocus bool          `json:"hasFocus"`
	// OtherEditor says that a field has appeared in another cell, and has focus.
	OtherEditor bool `json:"otherEditor"`
}

// cellValue is what a verb wants of a cell.
type cellValue struct {
	// text is what the cell should then say.
	text string
	// isShownAsIs says that a cell which says the text needs no edit. Of typed text that is not known: a formula may give it.
	isShownAsIs bool
	// set is the verb, for whichever kind of editor the cell has.
	set func(editor *field) (Done, error)
}

// cellEdit is one edit of a grid's cell: its editor is opened, set and committed, and the cell is read back.
type cellEdit struct {
	*field // the cell
	cell   cellFacts
	target locator.Locator
	now    cellReading
	// held is what the editor was left with, which a second look at it must find again.
	held      string
	hadEditor bool
	// inputs is what was sent, for an error.
	inputs []string
}

// withCellOr is with, for a verb that can also set a grid's cell.
func withCellOr(ctx context.Context, page *refs.Page, target locator.Locator, args fieldArgs, value cellValue, use func(*field) (Done, error)) (done Done, err error) {
	if cell, isCell := target.Cell(); !isCell || len(cell.Rest) > 0 {
		return with(ctx, page, target, args, func(f *field) (Done, error) {
			if f.IsCell && !f.is(kindCalendar, kindRich, kindToggle) {
				return editCell(ctx, page, f.Element, target, value)
			}
			return use(f)
		})
	}
	_, err = page.With(ctx, target, func(cell *refs.Element) (err error) {
		done, err = editCell(ctx, page, cell, target, value)
		return err
	})
	return done, err
}

// fillCell lets a list or a checkbox take the value too, since nothing shows which editor a cell has.
func fillCell(ctx context.Context, value string) cellValue {
	return cellValue{text: value, set: func(editor *field) (Done, error) {
		switch on, err := strconv.ParseBool(value); {
		case editor.is(kindToggle) && err == nil:
			return editor.check(ctx, on)
		case editor.is(kindSelect, kindDropdown, kindList, kindRadios) || (editor.ReadOnly && editor.is(kindText)):
			return editor.pick(ctx, Choice{Values: []string{value}})
		}
		return editor.fill(ctx, value, keepEditing)
	}}
}

func selectCell(ctx context.Context, choice Choice) cellValue {
	return cellValue{text: strings.Join(choice.Values, ", "), isShownAsIs: true, set: func(editor *field) (Done, error) { return editor.pick(ctx, choice) }}
}

func checkCell(ctx context.Context, on bool) cellValue {
	return cellValue{text: strconv.FormatBool(on), isShownAsIs: true, set: func(editor *field) (Done, error) { return editor.check(ctx, on) }}
}

func editCell(ctx context.Context, page *refs.Page, cell *refs.Element, target locator.Locator, value cellValue) (Done, error) {
	e := &cellEdit{field: &field{Element: cell, page: page}, target: target}
	err := e.checkSecretOrigin(ctx)
	if err == nil {
		err = e.begin(ctx)
	}
	if err != nil {
		return Done{}, err
	}
	before := e.now.Text
	_, isNamedByPlace := target.Cell()
	switch {
	case e.cell.Field != nil:
		return e.setOwnField(ctx, value)
	case !e.cell.HoldsData && !isNamedByPlace:
		return Done{}, fault.New("not_editable", "%s shows no sign of having an editor, so it was not pressed", cell.Label()).
			WithHint("tabwire click %s    # to choose it; to edit it, name it as in 'row=TEXT >> col=#2'", cell.Ref)
	case value.isShownAsIs && before == value.text && e.now.Editor == nil:
		return e.done(Done{Already: true}), nil
	case e.cell.ReadOnly:
		return Done{}, fault.New("readonly", "%s is read-only", e.name()).WithHint("tabwire snapshot    # another control may unlock or set it")
	}
	if err := e.openEditor(ctx); err != nil {
		return Done{}, err
	}
	if e.now.Editor == nil {
		// The press itself has changed it, as it turns a box that is only drawn.
		return e.confirm(ctx, Done{}, value.text, before)
	}
	done, err := e.setEditor(ctx, value)
	if fault.Is(err, "unconfirmed") && e.look(ctx) == nil && e.now.Editor == nil {
		// The choice has closed the editor, which leaves the cell to ask.
		e.inputs, e.hadEditor = []string{"the value"}, true
		return e.confirm(ctx, Done{}, value.text, before)
	}
	if err != nil {
		e.cancel(ctx)
		return Done{}, err
	}
	if len(done.Chosen) > 0 {
		value.text = strings.Join(done.Chosen, ", ")
	}
	if err := e.commit(ctx, value); err != nil {
		return Done{}, err
	}
	return e.confirm(ctx, done, value.text, before)
}

func (e *cellEdit) begin(ctx context.Context) (err error) {
	if e.cell, err = beginCellEditOp.Call(ctx, e.Element, nil); err != nil {
		return err
	}
	return e.look(ctx)
}

func (e *cellEdit) look(ctx context.Context) (err error) {
	if e.now, err = readCellOp.Call(ctx, e.Frame, nil); e.now.Cell != nil {
		e.Control = *e.now.Cell
	}
	if refs.Replaced(err) || fault.Is(err, "detached") {
		return nil
	}
	return err
}

// send gives the page some input and its time, and looks again.
func (e *cellEdit) send(ctx context.Context, what string, input func() error) error {
	if err := input(); err != nil {
		return err
	}
	e.inputs = append(e.inputs, what)
	if err := e.page.Settle(ctx); err != nil {
		return err
	}
	return e.look(ctx)
}

func (e *cellEdit) sendKey(ctx context.Context, key string) error {
	return e.send(ctx, key, func() error { return e.press(ctx, key) })
}

func (e *cellEdit) name() string {
	return view.Control{Ref: e.Ref, Role: e.Role, Name: e.cell.Label}.Label()
}

// done describes the cell by its place, with its text as its value.
func (e *cellEdit) done(edited Done) Done {
	control := view.Control{Ref: e.Ref, Role: e.Role, Name: e.cell.Label}
	if !e.Secret {
		control.Value = e.now.Text
	}
	edited.Element, edited.Committed = e.element(control), e.hadEditor
	edited.Left = false // as its editor has
	return edited
}

// fieldToSet makes a field of the cell's editor. Its column says what it is for.
func (e *cellEdit) fieldToSet(ctx context.Context, control view.Control) (*field, error) {
	editor, err := e.part(ctx, control)
	if err != nil {
		return nil, err
	}
	e.Secret = editor.Secret
	e.page.NoteCellField(e.target, e.cell.URL, refs.FieldKind{Hidden: editor.Secret, Words: []string{e.cell.Column, editor.Name}})
	return editor, nil
}

// setOwnField is for a field that stays in its cell, and so has no editor to close.
func (e *cellEdit) setOwnField(ctx context.Context, value cellValue) (Done, error) {
	own, err := e.fieldToSet(ctx, *e.cell.Field)
	if err != nil {
		return Done{}, err
	}
	done, err := value.set(own)
	if err == nil && own.is(kindText) && !own.isGone() && done.Chosen == nil && done.Tags == nil {
		done, err = own.commitKept(ctx, value.text)
	}
	if err != nil || !own.is(kindToggle) {
		return done, err
	}
	// Grids draw a box anew at each change, so that the one that was clicked says nothing.
	e.inputs = append(e.inputs, "a click")
	if err := e.look(ctx); err != nil {
		return Done{}, err
	}
	if now := e.now.Text; e.now.Cell != nil && now != "true" && now != "false" {
		return done, nil
	}
	wanted, _ := strconv.ParseBool(value.text)
	return e.confirm(ctx, done, strconv.FormatBool(wanted), strconv.FormatBool(!wanted))
}
