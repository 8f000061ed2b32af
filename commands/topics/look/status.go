package look

import (
	"context"

	"tabwire/commands/verb"
	"tabwire/refs"
	"tabwire/refs/view"
)

type statusCommand struct{}

func (*statusCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	info, err := page.Tab.Info(ctx)
	if err == nil && page.Scope() != page.Main() {
		var facts refs.Facts
		facts, err = page.Scope().Facts(ctx)
		info.URL, info.Title = facts.URL, facts.Title
	}
	if err != nil {
		return verb.Result{}, err
	}
	return verb.Result{Text: view.Heading(info.Title, info.URL), Data: verb.Data{"id": info.ID, "url": info.URL, "title": info.Title}, Value: info.URL}, nil
}
