package playbook

import (
	"context"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/session"
)

type followCommand struct {
	Name string `arg:"" help:"The session to put on it."`
}

func (c *followCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	opener, err := env.Tab(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	opened := env.Pool.Bookmarks.Trail(opener.Tab.ID).Tabs
	if len(opened) == 0 {
		return verb.Result{}, fault.Failed("no_new_tab", "no action in this tab has opened another").WithHint("tabwire list")
	}
	choice, name := env.Options.Choice(), c.Name
	if choice.Match, choice.Target = "", opened[len(opened)-1]; env.Step != nil {
		name += env.Step.SessionSuffix
	}
	handle, err := env.Pool.Open(ctx, choice)
	if err == nil {
		err = env.Pool.Bind(ctx, name, handle)
	}
	return verb.ResultUnless(err, "session "+name+" is on the new tab "+session.ShortID(choice.Target), verb.Data{"session": name, "id": choice.Target})
}
