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

type answerData struct {
	Value string `json:"value"`
}

type secretAnswerData struct {
	Ref string `json:"ref"`
}

func (c *askCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	answer, err := env.Ask(ctx, c.Prompt, c.Secret)
	if err != nil || !c.Secret || env.Step != nil {
		result, err := verb.ResultUnless(err, quote.Line(answer), answerData{Value: answer})
		result.Value = answer
		return result, err
	}
	ref, err := secret.Keep(ctx, env.Home, answer)
	return verb.ResultUnless(err, ref, secretAnswerData{Ref: ref})
}
