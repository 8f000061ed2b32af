package commands

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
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

// did words the usual deed: a verb in the past tense, and the element.
func did(verb string, element *refs.Element, err error) (Deed, error) {
	if err != nil {
		return Deed{}, err
	}
	return Deed{Said: verb + " " + element.Label(), Element: element}, nil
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
	watching := tab.WatchOptions{Dialog: e.plannedAnswer(), Exceptions: !e.Options.Quiet}
	var deed Deed
	outcome, err := page.Act(ctx, refs.Acting{WatchOptions: watching, Navigates: navigates, Onlooker: !navigates && !e.Verb.Acts}, func() (err error) {
		deed, err = do(page)
		return err
	})
	// A dialog that was declined explains whatever else went wrong.
	err = cmp.Or(e.settleDialogs(ctx, outcome.Dialogs), err, e.extendTrail(outcome))
	if err == nil && outcome.NetworkError != "" {
		err = networkFailure(outcome.NetworkError)
	}
	report := newReport(deed, outcome)
	tookEffect := err == nil || deed.Said != "" || outcome.Navigated
	shows := tookEffect && !e.Options.Quiet && !outcome.TabClosed && !outcome.Stalled && ctx.Err() == nil
	if shows && e.deferView != nil {
		e.deferView(e, navigates)
	}
	if shows && e.deferView == nil {
		report.show(page.Look(ctx, refs.Looking{Changes: !navigates, AfterAction: true, Budget: refs.DefaultBudget}))
	} else if (navigates && tookEffect) || (outcome.Navigated && !outcome.TabClosed) {
		report.locate(page.Tab.Info(ctx))
	}
	return report.result(), outcome, err
}

// plannedAnswer is the answer that the flags give, or else the one armed in the bookmark.
func (e *Env) plannedAnswer() *tab.Answer {
	if e.Options.Dialog != "" || e.Options.DialogText != nil {
		return &tab.Answer{Accept: e.Options.Dialog != "dismiss", Text: e.Options.DialogText}
	}
	if e.handle.Bookmark.DialogTab == e.handle.Tab.ID {
		return e.handle.Bookmark.Dialog
	}
	return nil
}

// settleDialogs uses up an armed answer, and fails if a question had none.
func (e *Env) settleDialogs(ctx context.Context, dialogs []tab.Dialog) error {
	for _, dialog := range dialogs {
		switch {
		case dialog.Unplanned():
			flag := "--dialog accept"
			if dialog.Type == "prompt" {
				flag = "--dialog-text TEXT"
			}
			return fault.Failed("dialog_dismissed", "the page asked %s, which was dismissed as no answer was planned", dialogWords(dialog)).
				WithHint("repeat the command with %s", flag)
		case dialog.Type != "alert" && e.handle.Bookmark.Dialog != nil && e.plannedAnswer() == e.handle.Bookmark.Dialog:
			_, err := e.Pool.Bookmarks.Update(ctx, e.handle.Bookmark.Name, func(bookmark *session.Bookmark) error {
				bookmark.Dialog, bookmark.DialogTab = nil, ""
				return nil
			})
			return err
		}
	}
	return nil
}

func dialogWords(dialog tab.Dialog) string {
	if dialog.Type == "beforeunload" {
		return `"Leave site?"`
	}
	return dialog.Type + " " + quote.Text(quote.Clip(dialog.Message, 500))
}

func networkFailure(reason string) error {
	hint := "check the URL, and that its server is up"
	switch {
	case strings.Contains(reason, "SSL_PROTOCOL"):
		hint = "if the site has no TLS, start the URL with http://"
	case strings.Contains(reason, "CERT"):
		hint = "the site's certificate is not trusted; add its authority to the browser's profile"
	}
	return fault.Failed("network_error", "the page did not load: %s", reason).WithHint("%s", hint)
}
