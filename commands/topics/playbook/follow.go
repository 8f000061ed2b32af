package playbook

import (
	"context"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/session"
)

type followCommand struct {
	Name string `arg:"" help:"The session to put on it."`
}

type followData struct {
	Session string `json:"session"`
	ID      string `json:"id"`
}

func (c *followCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	opener, err := env.Tab(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	opened := opener.Tab.LastPopup()
	if opened == "" {
		return verb.Result{}, fault.New("no_new_tab", "the last action in this tab opened no other").
			WithHint("tabwire list    # for a tab that opened earlier or later: tabwire -t ID bind %s", quote.Shell(c.Name))
	}
	choice, name := env.Options.Choice(), c.Name
	if choice.Match, choice.Target = "", opened; env.Step != nil {
		name += env.Step.SessionSuffix
	}
	handle, err := env.Pool.Open(ctx, choice)
	if fault.Is(err, "no_tab", "tab_closed") {
		err = fault.New("no_new_tab", "the tab that the last action opened has closed again").WithHint("tabwire snapshot")
	}
	if err == nil {
		err = env.Pool.Bind(ctx, name, handle)
	}
	return verb.ResultUnless(err, "session "+name+" is on the new tab "+session.ShortID(choice.Target), followData{Session: name, ID: choice.Target})
}
