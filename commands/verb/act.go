package verb

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/cdp/writes"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/refs/view"
	"tabwire/session"
)

// Deed is what an action says that it did.
type Deed struct {
	// Said is the first line of the output, such as: clicked e7 button "Save".
	Said    string
	Element *refs.Element
	// Described are other controls that Said gives in full, and that the view need not repeat.
	Described []view.Control
	Data      Data
	Value     any
	// GaveFiles says that the action answered the file chooser that it opened.
	GaveFiles bool
}

// controlsSaid are the controls that Said gives in full.
func (d Deed) controlsSaid() []view.Control {
	if d.Element != nil && strings.Contains(d.Said, d.Element.String()) {
		return append(slices.Clip(d.Described), d.Element.Control)
	}
	return d.Described
}

// Did words the usual deed: a verb in the past tense, and the element.
func Did(past string, element *refs.Element, err error) (Deed, error) {
	if err != nil {
		return Deed{}, err
	}
	return Deed{Said: past + " " + element.Label(), Element: element}, nil
}

// ActOn is Act for a verb with a TARGET, which is checked before the browser is reached.
func (e *Env) ActOn(ctx context.Context, target TargetArg, do func(*refs.Page, locator.Locator) (Deed, error)) (Result, error) {
	parsed, err := target.Locator()
	if err != nil {
		return Result{}, err
	}
	return e.Act(ctx, func(page *refs.Page) (Deed, error) { return do(page, parsed) })
}

// Act runs an action, waits for what it sets off, and reports that together with what the page now shows.
func (e *Env) Act(ctx context.Context, do func(*refs.Page) (Deed, error)) (Result, error) {
	result, _, err := e.act(ctx, false, do)
	return result, err
}

func (e *Env) act(ctx context.Context, navigates bool, do func(*refs.Page) (Deed, error)) (Result, refs.Outcome, error) {
	page, err := e.Page(ctx)
	if err != nil {
		return Result{}, refs.Outcome{}, err
	}
	e.planAnswer()
	watching := tab.WatchOptions{Dialog: e.answer, Exceptions: !e.Options.Quiet, Passive: !navigates && !e.Verb.Acts}
	watching.EarlierTabs = func() []string { return e.Pool.Bookmarks.Trail(page.Tab.ID).Tabs }
	how := refs.Acting{WatchOptions: watching, Navigates: navigates}
	if !e.Options.Quiet && e.deferView == nil {
		how.View = new(afterAction(navigates))
	}
	if givesInput(how) {
		e.witness.lookBefore(ctx, e, page)
	}
	deed, outcome, sent, err := e.perform(ctx, page, how, do)
	// A dialog that was declined explains whatever else went wrong.
	err = cmp.Or(e.settleDialogs(ctx, outcome.Dialogs), err, e.extendTrail(outcome))
	if err == nil && outcome.NetworkError != "" {
		err = networkFailure(outcome.NetworkError)
	}
	tookEffect := err == nil || deed.Said != "" || outcome.Navigated
	if err == nil && e.Step != nil && givesInput(how) {
		err = e.Step.checkAnswers(sent, outcome.Status)
	}
	// The press may have changed the page, but "clicked" would not be true.
	if fault.Is(err, "not_delivered") {
		deed = Deed{}
	}
	report := newReport(deed, outcome)
	shows := tookEffect && !e.Options.Quiet && !outcome.TabClosed && !outcome.Stalled && ctx.Err() == nil
	if shows && e.deferView != nil {
		e.deferView(page, e.Options, navigates)
	}
	if shows && outcome.View != nil {
		report.show(outcome.View, nil)
	} else if shows && e.deferView == nil {
		report.look(ctx, page, navigates)
	} else if (navigates && tookEffect) || (outcome.Navigated && !outcome.TabClosed) {
		report.locate(page.Tab.Info(ctx))
	}
	if err == nil && givesInput(how) {
		e.witness.lookAfter(ctx, e, page, outcome, sent, report.seen)
	}
	return report.result(), outcome, err
}

func givesInput(how refs.Acting) bool { return !how.Navigates && !how.Passive }

// perform runs an action, and also returns the writes that its input sent to the site.
func (e *Env) perform(ctx context.Context, page *refs.Page, how refs.Acting, do func(*refs.Page) (Deed, error)) (deed Deed, outcome refs.Outcome, sent []writes.Write, err error) {
	tracker, done := e.trackWrites(page.Tab)
	defer done()
	if givesInput(how) {
		tracker.Begin(e.Step.origins())
	}
	outcome, err = page.Act(ctx, how, func() (err error) {
		deed, err = do(page)
		return err
	})
	if err == nil && e.Step != nil {
		err = e.awaitWrites(ctx, page, tracker, how, &outcome)
	}
	sent = withoutBeacons(tracker.End(), deed)
	if e.Step != nil && givesInput(how) {
		e.Step.Wrote, e.Step.Navigated = e.Step.Wrote || len(sent) > 0, e.Step.Navigated || outcome.Navigated
	}
	return deed, outcome, sent, err
}

// extendTrail notes where an action took the tab, for a later state save.
func (e *Env) extendTrail(outcome refs.Outcome) error {
	more := session.Trail{Visits: outcome.Visits}
	for _, opened := range outcome.NewTabs {
		more.Add(opened.URL)
		more.Tabs = append(more.Tabs, opened.ID)
	}
	return e.Pool.Bookmarks.ExtendTrail(e.Handle.Tab.ID, more)
}
