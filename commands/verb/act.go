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

// ActionResult is what an action says that it did.
type ActionResult struct {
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
func (d ActionResult) controlsSaid() []view.Control {
	if d.Element != nil && strings.Contains(d.Said, d.Element.String()) {
		return append(slices.Clip(d.Described), d.Element.Control)
	}
	return d.Described
}

// Did words the usual result: a verb in the past tense, and the element.
func Did(past string, element *refs.Element, err error) (ActionResult, error) {
	if err != nil {
		return ActionResult{}, err
	}
	return ActionResult{Said: past + " " + element.Label(), Element: element}, nil
}

// ActOn is Act for a verb with a TARGET, which is checked before the browser is reached.
func (e *Env) ActOn(ctx context.Context, target TargetArg, do func(*refs.Page, locator.Locator) (ActionResult, error)) (Result, error) {
	parsed, err := target.Locator()
	if err != nil {
		return Result{}, err
	}
	return e.Act(ctx, func(page *refs.Page) (ActionResult, error) { return do(page, parsed) })
}

// Act runs an action, waits for what it sets off, and reports that together with what the page now shows.
func (e *Env) Act(ctx context.Context, do func(*refs.Page) (ActionResult, error)) (Result, error) {
	result, _, err := e.act(ctx, false, do)
	return result, err
}

func (e *Env) act(ctx context.Context, navigates bool, do func(*refs.Page) (ActionResult, error)) (Result, refs.Outcome, error) {
	page, err := e.Page(ctx)
	if err != nil {
		return Result{}, refs.Outcome{}, err
	}
	e.planAnswer()
	watching := tab.WatchOptions{Dialog: e.answer, Exceptions: !e.Options.Quiet, Passive: !navigates && !e.Verb.Acts}
	watching.EarlierTabs = func() []string { return e.Pool.Bookmarks.History(page.Tab.ID).Tabs }
	how := refs.Acting{WatchOptions: watching, Navigates: navigates}
	if !e.Options.Quiet && e.deferView == nil {
		how.View = new(afterAction(navigates))
	}
	if givesInput(how) {
		e.witness.lookBefore(ctx, e, page)
	}
	action, outcome, sent, err := e.perform(ctx, page, how, do)
	// A dialog that was declined explains whatever else went wrong.
	err = cmp.Or(e.settleDialogs(ctx, outcome.Dialogs), err, e.extendHistory(outcome))
	if err == nil && outcome.NetworkError != "" {
		err = networkFailure(outcome.NetworkError)
	}
	tookEffect := err == nil || action.Said != "" || outcome.Navigated
	if err == nil && e.Step != nil && givesInput(how) {
		err = e.Step.checkAnswers(sent, outcome.Status)
	}
	// The press may have changed the page, but "clicked" would not be true.
	if fault.Is(err, "not_delivered") {
		action = ActionResult{}
	}
	report := newReport(action, outcome)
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
func (e *Env) perform(ctx context.Context, page *refs.Page, how refs.Acting, do func(*refs.Page) (ActionResult, error)) (action ActionResult, outcome refs.Outcome, sent []writes.Write, err error) {
	tracker, done := e.trackWrites(page.Tab)
	defer done()
	if givesInput(how) {
		tracker.Begin(e.Step.origins())
	}
	outcome, err = page.Act(ctx, how, func() (err error) {
		action, err = do(page)
		return err
	})
	if err == nil && e.Step != nil {
		err = e.awaitWrites(ctx, page, tracker, how, &outcome)
	}
	sent = withoutBeacons(tracker.End(), action)
	if e.Step != nil && givesInput(how) {
		e.Step.Wrote, e.Step.Navigated = e.Step.Wrote || len(sent) > 0, e.Step.Navigated || outcome.Navigated
	}
	return action, outcome, sent, err
}

// extendHistory notes where an action took the tab, for a later state save.
func (e *Env) extendHistory(outcome refs.Outcome) error {
	more := session.History{Visits: outcome.Visits}
	for _, opened := range outcome.NewTabs {
		more.Add(opened.URL)
		more.Tabs = append(more.Tabs, opened.ID)
	}
	return e.Pool.Bookmarks.ExtendHistory(e.Handle.Tab.ID, more)
}
