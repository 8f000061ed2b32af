package look

import (
	"context"
	"strings"

	"tabwire/commands/verb"
	"tabwire/refs"
	"tabwire/refs/chores"
)

type dismissCommand struct {
	Accept bool `help:"Accept or confirm, in place of declining or closing."`
	IfAny  bool `help:"Look once, and succeed if there is nothing to dismiss."`
}

func (c *dismissCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return env.Act(ctx, func(page *refs.Page) (verb.Deed, error) {
		presses, err := chores.Dismiss(ctx, page, chores.Dismissal{Accept: c.Accept, IfAny: c.IfAny})
		dismissed := err == nil && len(presses) > 0
		deed := verb.Deed{Data: verb.Data{"dismissed": dismissed, "presses": append([]chores.Press{}, presses...)}, Value: dismissed}
		switch {
		case dismissed && c.Accept:
			deed.Said = "accepted " + pressWords(presses)
		case dismissed:
			deed.Said = "dismissed " + pressWords(presses)
		case len(presses) > 0:
			deed.Said = "tried " + pressWords(presses)
		case err == nil:
			deed.Said = "nothing to dismiss"
		}
		return deed, err
	})
}

func pressWords(presses []chores.Press) string {
	words := make([]string, len(presses))
	for i, press := range presses {
		if words[i] = "Escape"; press.Control != nil {
			words[i] = press.Control.Label()
		}
		if i == 0 || press.Overlay != presses[i-1].Overlay {
			words[i] = "the " + press.Overlay + " with " + words[i]
		}
	}
	return strings.Join(words, ", then ")
}
