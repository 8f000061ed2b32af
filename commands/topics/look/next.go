package look

import (
	"context"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/chores"
)

type nextCommand struct{ verb.StatusFlag }

func (c *nextCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	result, err := env.Act(ctx, func(page *refs.Page) (verb.Deed, error) {
		way, err := chores.Next(ctx, page)
		switch {
		case way.Control != nil:
			return verb.Deed{Said: "clicked " + way.Control.Label(), Element: way.Element()}, err
		case way.URL != "":
			return verb.Deed{Said: "went to " + quote.Line(way.URL)}, err
		}
		return verb.Deed{}, err
	})
	if err == nil {
		err = c.Check(result.Status())
	}
	return result, err
}
