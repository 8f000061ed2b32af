package act

import (
	"cmp"
	"context"

	"tabwire/cdp/tab"
	"tabwire/commands/report"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
)

// AnswerDialogs gives dialogs their planned answer while do runs, for a verb that does not go through Do.
func AnswerDialogs(ctx context.Context, env *verb.Env, do func() error) ([]tab.Dialog, error) {
	planAnswer(env)
	watch := env.Handle.Tab.Watch(tab.WatchOptions{Dialog: env.DialogAnswer, DialogsOnly: true})
	err := do()
	dialogs := watch.Stop(ctx).Dialogs
	return dialogs, cmp.Or(settleDialogs(ctx, env, dialogs), err)
}

// planAnswer takes the answer that the flags give, or else the one armed in the bookmark, or the one that a step comes with.
func planAnswer(env *verb.Env) {
	if env.Options.AnswersDialogs() {
		env.DialogAnswer = &tab.Answer{Accept: env.Options.Dialog != "dismiss", Text: env.Options.DialogText}
	} else if env.Handle != nil {
		env.DialogAnswer = env.Handle.Armed()
		if env.DialogAnswer == nil && env.Step != nil && env.Step.Discards {
			env.DialogAnswer = &tab.Answer{Accept: true, Once: true}
		}
	}
}

// settleDialogs uses up an armed answer, and fails if a question had none.
func settleDialogs(ctx context.Context, env *verb.Env, dialogs []tab.Dialog) error {
	for _, dialog := range dialogs {
		switch {
		case dialog.Unplanned():
			flag := "--dialog accept"
			if dialog.Type == "prompt" {
				flag = "--dialog-text TEXT"
			}
			return fault.New("dialog_dismissed", "the page asked %s, which was dismissed as no answer was planned", report.DialogQuestion(dialog)).
				WithHint("repeat the command with %s", flag)
		case dialog.Type != "alert" && env.DialogAnswer.Once:
			if err := env.Pool.Bookmarks.Disarm(ctx, *env.Handle); err != nil {
				return err
			}
		}
	}
	return nil
}
