package input

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/commands/report"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
)

type dialogCommand struct {
	Answer string  `arg:"" enum:"accept,dismiss" help:"accept or dismiss."`
	Text   *string `arg:"" optional:"" help:"The text for a prompt."`
}

type dialogData struct {
	Armed string `json:"armed,omitempty"`
	Freed bool   `json:"freed,omitempty"`
}

func (c *dialogCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	answer := tab.Answer{Accept: c.Answer == "accept", Text: c.Text}
	if !answer.Accept && c.Text != nil {
		return verb.Result{}, fault.New("bad_usage", "a prompt that is dismissed takes no text").WithHint("tabwire dialog accept TEXT")
	}
	handle, err := env.Tab(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	if dialog, open := handle.Tab.AnswerOpenDialog(answer); open {
		return verb.Result{Text: report.DialogLine(dialog), Report: report.Report{Dialogs: []tab.Dialog{dialog}}}, nil
	}
	blocked, err := handle.Tab.Blocked(ctx)
	switch {
	case err != nil:
		return verb.Result{}, err
	case blocked && answer.Accept:
		return verb.Result{}, fault.New("no_answer", "the tab is blocked, and the browser lets no later command accept a dialog that is already open").
			WithHint("tabwire dialog dismiss    # then repeat the action with --dialog accept")
	case blocked:
		return free(ctx, env, handle.Tab)
	}
	err = env.Pool.Bookmarks.Arm(ctx, handle, answer)
	return verb.ResultUnless(err, "no dialog is open; the next one gets the answer "+c.Answer, dialogData{Armed: c.Answer})
}

func free(ctx context.Context, env *verb.Env, blocked *tab.Tab) (verb.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, env.ElementTimeout)
	defer cancel()
	err := blocked.Unblock(ctx)
	if fault.Is(err, "no_answer") {
		err = fault.New("no_answer", "the tab still does not answer, so a script holds it, or a \"Leave site?\" that only a person can answer").
			WithHint("tabwire goto URL --dialog accept    # replaces the page")
	}
	return verb.ResultUnless(err, "the tab answers again, on the same page; any dialog was dismissed", dialogData{Freed: true})
}
