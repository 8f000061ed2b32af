package verb

import (
	"cmp"
	"context"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// AnswerDialogs gives dialogs their planned answer while do runs, for a verb that does not go through Act.
func (e *Env) AnswerDialogs(ctx context.Context, do func() error) ([]tab.Dialog, error) {
	e.planAnswer()
	watch := e.Handle.Tab.Watch(tab.WatchOptions{Dialog: e.answer, DialogsOnly: true})
	err := do()
	dialogs := watch.Stop(ctx).Dialogs
	return dialogs, cmp.Or(e.settleDialogs(ctx, dialogs), err)
}

// planAnswer takes the answer that the flags give, or else the one armed in the bookmark.
func (e *Env) planAnswer() {
	if e.Options.answersDialogs() {
		e.answer = &tab.Answer{Accept: e.Options.Dialog != "dismiss", Text: e.Options.DialogText}
	} else if e.Handle != nil {
		e.answer = e.Handle.Armed()
	}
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
			return fault.New("dialog_dismissed", "the page asked %s, which was dismissed as no answer was planned", dialogWords(dialog)).
				WithHint("repeat the command with %s", flag)
		case dialog.Type != "alert" && e.answer.Once:
			if err := e.Pool.Bookmarks.Disarm(ctx, *e.Handle); err != nil {
				return err
			}
		}
	}
	return nil
}

// browserEffects adds what the browser itself put up, or would have.
func (r *report) browserEffects(effects tab.Effects) {
	r.flag("file_picker", effects.FilePicker, "it opened a file picker, which was cancelled: if it saves a file, use tabwire download --click on it")
	r.flag("print", effects.Printed, "it opened the print dialog, which was cancelled: tabwire pdf saves the page")
	r.flag("pdf", effects.ShowsPDF, "the tab shows a PDF: tabwire download --url saves it")
	listEffects(r, "permissions", effects.Permissions, func(name string) string {
		if name == "geolocation" {
			return "it waits for a person to give the permission geolocation: tabwire emulate --geo gives a position"
		}
		return "it waits for a person to give the permission " + name
	})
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
