package commands

import (
	"context"
	"time"

	"tabwire/internal/prompt"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

// How long a person gets, unless --timeout says otherwise.
const personTimeout = 10 * time.Minute

// waitOnPerson sets the deadline of a wait for a person.
func (e *Env) waitOnPerson(ctx context.Context) (context.Context, context.CancelFunc) {
	if e.Options.Timeout > 0 {
		return context.WithTimeout(ctx, time.Duration(e.Options.Timeout))
	}
	return context.WithTimeout(ctx, personTimeout)
}

// Ask gets a line from the person. A hidden one is a secret from then on.
func (e *Env) Ask(ctx context.Context, question string, hidden bool) (string, error) {
	e.asking.Lock()
	defer e.asking.Unlock()
	ctx, cancel := e.waitOnPerson(ctx)
	defer cancel()
	answer, err := prompt.Line(ctx, e.In, e.Err, e.Secrets.Redact(question), hidden)
	if hidden {
		e.Secrets.Add(answer)
	}
	return answer, err
}

type askCommand struct {
	Prompt string `arg:"" help:"The question."`
	Secret bool   `help:"Hide the answer, and print a reference to it for fill --secret."`
}

func (c *askCommand) Run(ctx context.Context, env *Env) (Result, error) {
	answer, err := env.Ask(ctx, c.Prompt, c.Secret)
	if err != nil || !c.Secret || env.Step != nil {
		result, err := resultUnless(err, quote.Line(answer), Data{"value": answer})
		result.Value = answer
		return result, err
	}
	ref, err := secret.Keep(ctx, env.Home, answer)
	return resultUnless(err, ref, Data{"ref": ref})
}
