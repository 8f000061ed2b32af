package act

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/session"
)

// AskToLeave lets tabs ask "Leave site?" before they are closed, and fails unless all of them may go.
func AskToLeave(ctx context.Context, env *verb.Env, browser *cdp.Browser, tabs []cdp.Target) (asked []tab.Dialog, err error) {
	planAnswer(env)
	dialogs, failures := make([][]tab.Dialog, len(tabs)), make([]error, len(tabs))
	var asking sync.WaitGroup
	for i, each := range tabs {
		asking.Go(func() { dialogs[i], failures[i] = askToLeave(ctx, env, browser, each) })
	}
	asking.Wait()
	asked = slices.Concat(dialogs...)
	return asked, cmp.Or(cmp.Or(failures...), settleDialogs(ctx, env, asked))
}

func askToLeave(ctx context.Context, env *verb.Env, browser *cdp.Browser, target cdp.Target) (dialogs []tab.Dialog, err error) {
	// Without a tab of its own, the command is closing one of tabwire's browsers.
	own, accepts := env.Handle == nil || env.Handle.Own(), env.DialogAnswer != nil && env.DialogAnswer.Accept
	open, err := env.Pool.Attach(ctx, browser, target.ID)
	if err == nil {
		open.NoticeEarlierCrash()
		watch := open.Watch(tab.WatchOptions{Dialog: env.DialogAnswer, DialogsOnly: true})
		err = session.AskToLeave(ctx, open, own, accepts, env.Deadline)
		dialogs = watch.Stop(ctx).Dialogs
	}
	const hint = "add --dialog accept to close it all the same"
	switch {
	case slices.ContainsFunc(dialogs, func(dialog tab.Dialog) bool { return dialog.Type == "beforeunload" && !dialog.Accepted }):
		return dialogs, fault.New("dialog_dismissed", `%s asked "Leave site?", so it may hold unsaved work; nothing was closed`, session.Describe(target)).WithHint(hint)
	case fault.Is(err, "no_answer") && !accepts:
		return dialogs, fault.New("no_answer", "%s is too busy to say whether it holds unsaved work, or has a dialog open; nothing was closed", session.Describe(target)).
			WithHint("%s; tabwire dialog dismiss frees it from a dialog", hint)
	case fault.Is(err, "no_answer", "tab_closed", "tab_crashed"):
		return dialogs, nil
	}
	return dialogs, err
}
