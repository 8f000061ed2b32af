package look

import (
	"context"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/pager"
)

type nextCommand struct{ verb.StatusFlag }

func (c *nextCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	result, err := env.Act(ctx, func(page *refs.Page) (verb.ActionResult, error) {
		way, err := pager.Next(ctx, page)
		switch {
		case way.Control != nil:
			return verb.ActionResult{Said: "clicked " + way.Control.Label(), Element: way.Element()}, err
		case way.URL != "":
			return verb.ActionResult{Said: "went to " + quote.Line(way.URL)}, err
		}
		return verb.ActionResult{}, err
	})
	if err == nil {
		err = c.Check(result.Status())
	}
	return result, err
}
