package logins

import (
	"context"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

type askCommand struct {
	Prompt string `arg:"" help:"The question."`
	Secret bool   `help:"Hide the answer, and print a reference to it for fill --secret."`
}

func (c *askCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	answer, err := env.Ask(ctx, c.Prompt, c.Secret)
	if err != nil || !c.Secret || env.Step != nil {
		result, err := verb.ResultUnless(err, quote.Line(answer), verb.Data{"value": answer})
		result.Value = answer
		return result, err
	}
	ref, err := secret.Keep(ctx, env.Home, answer)
	return verb.ResultUnless(err, ref, verb.Data{"ref": ref})
}
