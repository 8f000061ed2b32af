package forms

import (
	"context"
	"slices"

	"tabwire/internal/fault"
	"tabwire/internal/lexicon"
	"tabwire/refs"
	"tabwire/refs/view"
)

type submitter struct {
	view.Control
	Submits bool `json:"submits"`
	Stated  bool `json:"stated"` // by type=submit, which a button that merely lacks a type is not
}

// SubmitForm submits the form of a field by its button, and returns that. Where there is none it presses Enter in
// the field, and reports as Submit does.
func SubmitForm(ctx context.Context, page *refs.Page, field *refs.Element) (button *refs.Element, answered bool, err error) {
	err = page.Retry(ctx, func() error {
		buttons, err := submittersOp.Call(ctx, field, nil)
		if err != nil {
			return err
		}
		switch likely := likelySubmitters(buttons); {
		case len(likely) == 1:
			button = &refs.Element{Control: likely[0].Control, Frame: field.Frame, Visible: true}
			return button.Click(ctx, refs.Click{})
		case len(buttons) > 0:
			return noSubmitter(buttons)
		case field.Role != "textbox" && field.Role != "searchbox" && field.Role != "spinbutton":
			return fault.New("not_found", "the fields are set, but their form has no submit button").WithHint("tabwire snapshot")
		}
		if err := field.Focus(ctx); err != nil {
			return err
		}
		answered, err = Submit(ctx, page, field)
		return err
	})
	return button, answered, err
}

func noSubmitter(buttons []submitter) error {
	if lone := buttons[0]; len(buttons) == 1 {
		return fault.New("not_submitted", "the fields are set but not sent: their only button, %s, may do something other than submit them", lone.Label()).
			WithHint("tabwire click %s    # if that is what you want", lone.Ref)
	}
	var labels []string
	for _, each := range buttons {
		labels = append(labels, each.Label())
	}
	return fault.New("ambiguous", "the fields are set, but it is not clear which button submits them: %s", listed(labels)).
		WithHint("tabwire click REF")
}

// likelySubmitters narrows a form's buttons by what they are and then by what they say. It never guesses between
// "Save" and "Send", and takes "Delete" only where the markup says that it is the form's one submit button.
func likelySubmitters(buttons []submitter) []submitter {
	goesOn := func(button submitter) bool { return lexicon.Of(button.Name).Has(lexicon.Submit) }
	submits := func(button submitter) bool { return button.Submits }
	if !slices.ContainsFunc(buttons, submits) {
		submits = goesOn
	}
	likely := only(buttons, submits)
	if len(likely) == 1 && likely[0].Stated {
		return likely
	}
	likely = only(likely, func(button submitter) bool { return !lexicon.Of(button.Name).Has(lexicon.BackOut) })
	for _, preferred := range []func(submitter) bool{func(button submitter) bool { return button.Stated }, goesOn} {
		if narrowed := only(likely, preferred); len(narrowed) > 0 {
			likely = narrowed
		}
	}
	return likely
}

func only(buttons []submitter, keep func(submitter) bool) []submitter {
	return slices.DeleteFunc(slices.Clone(buttons), func(button submitter) bool { return !keep(button) })
}
