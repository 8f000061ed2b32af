package look

import (
	"context"

	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/pager"
)

type nextCommand struct{ verb.StatusFlag }

func (c *nextCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	result, err := act.Do(ctx, env, func(page *refs.Page) (act.Result, error) {
		way, err := pager.Next(ctx, page)
		switch {
		case way.Control != nil:
			return act.Result{Said: "clicked " + way.Control.Label(), Element: way.Element()}, err
		case way.URL != "":
			return act.Result{Said: "went to " + quote.Line(way.URL)}, err
		}
		return act.Result{}, err
	})
	if err == nil {
		err = c.Check(result.Report.Status)
	}
	return result, err
}
