package forms

import (
	"context"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs"
)

// enterOutcome is what kept an Enter from submitting its form.
type enterOutcome struct {
	Idle      string   `json:"idle"`      // why the browser made nothing of it
	Rewritten *rewrite `json:"rewritten"` // by the page on the way, so that the submit was held back
	// TakenBack says that the page drew the text as a tag or a row, and then removed that.
	TakenBack bool `json:"takenBack"`
	// Unanswered says that no form was submitted, and that nothing in the page has changed.
	Unanswered bool `json:"unanswered"`
}

type rewrite struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Submit presses Enter in a field that has focus. It fails if the form is one that Enter cannot submit and the page
// makes nothing of the key either, and sends nothing if the page changes the value at the last moment.
// It reports whether the page answered the key in any way.
func Submit(ctx context.Context, page *refs.Page, field *refs.Element) (answered bool, err error) {
	outcome, err := pressEnter(ctx, page, field)
	if change := outcome.Rewritten; err == nil && change != nil && isCompleted(ctx, page, field, *change) {
		outcome, err = pressEnter(ctx, page, field)
	}
	switch {
	case err != nil:
	case outcome.Rewritten != nil:
		err = fault.New("value_rejected", "the page changed the value of %s when Enter was pressed, so the form was not sent", field.Label()).
			WithHint("tabwire press Enter    # sends it as it is now")
	case outcome.TakenBack:
		err = fault.New("value_rejected", "the page showed the text of %s as added when Enter was pressed, and then took it away", field.Label()).
			WithHint("tabwire snapshot    # the page may say why")
	case outcome.Idle == "disabled":
		err = fault.New("not_submitted", "Enter in %s did nothing, as its form's submit button is disabled", field.Label()).
			WithHint("tabwire snapshot    # something else on the page may have to come first")
	case outcome.Idle != "":
		err = fault.New("not_submitted", "Enter in %s did nothing, as its form has no submit button of its own", field.Label()).
			WithHint("tabwire click REF    # the button that saves it")
	}
	return !outcome.Unanswered, err
}

func pressEnter(ctx context.Context, page *refs.Page, field *refs.Element) (outcome enterOutcome, err error) {
	// A field that sent the page elsewhere has left nothing to watch.
	if err := watchEnterOp.Do(ctx, field, nil); err != nil && !refs.Replaced(err) {
		return outcome, err
	}
	activity := page.Watch().Activity()
	ask := func() (now enterOutcome) {
		// A page that no longer answers has reacted.
		if !page.Watch().Navigating() {
			now, _ = enterOutcomeOp.Call(ctx, field, nil)
		}
		if page.Watch().Activity() != activity {
			now.Idle, now.Unanswered = "", false
		}
		return now
	}
	if _, err := page.Press(ctx, tab.Chord{tab.KeyFor('\n')}); err != nil {
		return outcome, err
	}
	if outcome = ask(); outcome.Rewritten != nil || page.Watch().Navigating() {
		return outcome, nil
	}
	if err = page.Settle(ctx); fault.Is(err, "tab_closed") {
		return enterOutcome{}, nil
	}
	return ask(), err
}

// isCompleted allows, besides another spelling, the scheme that a page puts before an address.
func isCompleted(ctx context.Context, page *refs.Page, element *refs.Element, change rewrite) bool {
	if _, address, _ := strings.Cut(change.To, "://"); strings.TrimSuffix(address, "/") == change.From {
		return true
	}
	f, err := fieldOf(ctx, page, element)
	return err == nil && f.judge(ctx, change.From, change.To) >= reformatted
}
