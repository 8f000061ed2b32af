package verb

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/session"
)

// AnswerDialogs gives dialogs their planned answer until stop, for a verb that does not go through Act.
func (e *Env) AnswerDialogs(open *tab.Tab) (stop func(context.Context) ([]tab.Dialog, error)) {
	watch := open.Watch(tab.WatchOptions{Dialog: e.plannedAnswer(), DialogsOnly: true})
	return func(ctx context.Context) ([]tab.Dialog, error) {
		dialogs := watch.Stop(ctx).Dialogs
		return dialogs, e.settleDialogs(ctx, dialogs)
	}
}

// plannedAnswer is the answer that the flags give, or else the one armed in the bookmark.
func (e *Env) plannedAnswer() *tab.Answer {
	if e.Options.Dialog != "" || e.Options.DialogText != nil {
		return &tab.Answer{Accept: e.Options.Dialog != "dismiss", Text: e.Options.DialogText}
	}
	if e.Handle.Bookmark.DialogTab == e.Handle.Tab.ID {
		return e.Handle.Bookmark.Dialog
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
		case dialog.Type != "alert" && e.Handle.Bookmark.Dialog != nil && e.plannedAnswer() == e.Handle.Bookmark.Dialog:
			_, err := e.Pool.Bookmarks.Update(ctx, e.Handle.Bookmark.Name, func(bookmark *session.Bookmark) error {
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

// DialogLine says what a dialog asked, and what it got.
func DialogLine(dialog tab.Dialog) string {
	if dialog.Accepted {
		return "accepted " + dialogWords(dialog)
	}
	return "dismissed " + dialogWords(dialog)
}
