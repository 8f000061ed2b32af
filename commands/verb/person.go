package verb

import (
	"context"
	"time"

	"tabwire/internal/prompt"
	"tabwire/internal/quote"
)

// Ask gets a line from the person. A hidden one is a secret from then on.
func (e *Env) Ask(ctx context.Context, question string, hidden bool) (string, error) {
	e.asking.Lock()
	defer e.asking.Unlock()
	ctx, cancel := e.WaitOnPerson(ctx)
	defer cancel()
	answer, err := prompt.Line(ctx, e.In, e.Err, quote.Margin(e.Secrets.Redact(question)), hidden)
	if hidden {
		e.Secrets.Add(answer)
	}
	return answer, err
}

// WaitOnPerson sets the deadline of a wait for a person.
func (e *Env) WaitOnPerson(ctx context.Context) (context.Context, context.CancelFunc) {
	if e.Options.Timeout > 0 {
		return context.WithTimeout(ctx, time.Duration(e.Options.Timeout))
	}
	return context.WithTimeout(ctx, PersonTimeout)
}
