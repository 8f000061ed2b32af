package look

import (
	"context"

	"tabwire/commands/report"
	"tabwire/commands/verb"
	"tabwire/refs"
)

type statusCommand struct{}

type statusData struct {
	ID string `json:"id"`
}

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
	at := report.At(info)
	return verb.Result{Text: at.Heading(), Data: statusData{ID: info.ID}, Report: at, Value: info.URL}, nil
}
