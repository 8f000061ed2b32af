// Package act runs a verb's action: it watches the tab, waits for what the action sets off, and reports that together
// with what the page now shows.
package act

import (
	"cmp"
	"context"

	"tabwire/cdp/inflight"
	"tabwire/cdp/stack"
	"tabwire/cdp/tab"
	"tabwire/commands/report"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/interstitial"
	"tabwire/refs/locator"
	"tabwire/refs/view"
	"tabwire/session"
)

// Result is what an action says that it did.
type Result struct {
	// Said is the first line of the output, such as: clicked e7 button "Save".
	Said    string
	Element *refs.Element
	// Described are other controls that Said gives in full, and that the view need not repeat.
	Described []view.Control
	// GaveFiles says that the action answered the file chooser that it opened.
	GaveFiles bool
	// Data and Value are those of the command's result.
	Data  any
	Value any
}

// Did words the usual result: a verb in the past tense, and the element.
func Did(past string, element *refs.Element, err error) (Result, error) {
	if err != nil {
		return Result{}, err
	}
	return Result{Said: past + " " + element.Label(), Element: element}, nil
}

// On is Do for a verb with a TARGET, which is checked before the browser is reached.
func On(ctx context.Context, env *verb.Env, target verb.TargetArg, do func(*refs.Page, locator.Locator) (Result, error)) (verb.Result, error) {
	parsed, err := target.Locator()
	if err != nil {
		return verb.Result{}, err
	}
	return Do(ctx, env, func(page *refs.Page) (Result, error) { return do(page, parsed) })
}

// Do runs an action, waits for what it sets off, and reports that together with what the page now shows.
func Do(ctx context.Context, env *verb.Env, do func(*refs.Page) (Result, error)) (verb.Result, error) {
	result, _, err := run(ctx, env, false, do)
	return result, err
}

// ClickQuietly clicks for a verb that has other news. What changed in the page is left for the next view.
func ClickQuietly(ctx context.Context, env *verb.Env, target locator.Locator) (verb.Result, error) {
	env.Options.Quiet = true
	return Do(ctx, env, func(page *refs.Page) (Result, error) {
		element, err := page.Click(ctx, target, refs.Click{})
		return Did("clicked", element, err)
	})
}

func run(ctx context.Context, env *verb.Env, navigates bool, do func(*refs.Page) (Result, error)) (verb.Result, refs.Outcome, error) {
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, refs.Outcome{}, err
	}
	planAnswer(env)
	watching := tab.WatchOptions{Dialog: env.DialogAnswer, Exceptions: !env.Options.Quiet, Passive: !navigates && !env.Verb.Acts}
	watching.EarlierTabs = func() []string { return env.Pool.Bookmarks.History(page.Tab.ID).Tabs }
	how := refs.Acting{WatchOptions: watching, Navigates: navigates}
	if !env.Options.Quiet && env.DeferView == nil {
		how.View = new(afterAction(navigates))
	}
	observed := env.Observer != nil && givesInput(how)
	if observed {
		how.Before, how.After = env.Observer.Before(ctx, env, page)
	} else if navigates {
		how.After = func() { _, _ = interstitial.Detect(ctx, page, 0) }
	}
	action, outcome, sent, err := perform(ctx, env, page, how, do)
	// A dialog that was declined explains whatever else went wrong.
	err = cmp.Or(settleDialogs(ctx, env, outcome.Dialogs), err, extendHistory(env, outcome))
	if err == nil && outcome.NetworkError != "" {
		err = networkFailure(outcome.NetworkError)
	}
	tookEffect := err == nil || action.Said != "" || outcome.Navigated
	if err == nil && env.Step != nil && givesInput(how) {
		err = checkAnswers(env.Step, sent, outcome.Status)
	}
	// The press may have changed the page, but "clicked" would not be true.
	if fault.Is(err, "not_delivered") {
		action = Result{}
	}
	built := report.New(report.Action{Said: action.Said, Element: action.Element, Described: action.Described, GaveFiles: action.GaveFiles}, outcome)
	shows := tookEffect && !env.Options.Quiet && !outcome.TabClosed && !outcome.Stalled && ctx.Err() == nil
	if shows && env.DeferView != nil {
		env.DeferView(page, env.Options, navigates)
	}
	switch {
	case shows && outcome.View != nil:
		built.Show(outcome.View, nil)
	case shows && env.DeferView == nil:
		built.Show(page.Look(ctx, afterAction(navigates)))
	case (navigates && tookEffect) || (outcome.Navigated && !outcome.TabClosed):
		built.Locate(page.Tab.Info(ctx))
	}
	if !outcome.Stalled {
		built.Report.Stacks = stack.Thrown(ctx, page.Tab, outcome.Thrown)
	}
	if err == nil && observed {
		done := page.Use(outcome.Prefetched)
		env.Observer.After(ctx, env, page, outcome, sent, built.Seen)
		done()
	}
	result := resultOf(built, action.Data)
	result.Value = action.Value
	return result, outcome, err
}

func givesInput(how refs.Acting) bool { return !how.Navigates && !how.Passive }

// perform runs an action, and also returns the writes that its input sent to the site.
func perform(ctx context.Context, env *verb.Env, page *refs.Page, how refs.Acting, do func(*refs.Page) (Result, error)) (action Result, outcome refs.Outcome, sent []inflight.Write, err error) {
	watched := func() {
		outcome, err = page.Act(ctx, how, func() (err error) {
			action, err = do(page)
			return err
		})
	}
	if !givesInput(how) {
		watched()
		return action, outcome, nil, err
	}
	sent = page.Tab.Requests.Input(originsOf(env.Step), func() {
		if watched(); err == nil && env.Step != nil {
			err = awaitWrites(ctx, env, page, how, &outcome)
		}
	})
	sent = withoutBeacons(sent, action)
	if env.Step != nil {
		env.Step.Wrote, env.Step.Navigated = env.Step.Wrote || len(sent) > 0, env.Step.Navigated || outcome.Navigated
	}
	return action, outcome, sent, err
}

// extendHistory records where an action took the tab, for a later state save.
func extendHistory(env *verb.Env, outcome refs.Outcome) error {
	more := session.History{Visits: outcome.Visits}
	for _, opened := range outcome.NewTabs {
		more.Add(opened.URL)
		more.Tabs = append(more.Tabs, opened.ID)
	}
	return env.Pool.Bookmarks.ExtendHistory(env.Handle.Tab.ID, more)
}
