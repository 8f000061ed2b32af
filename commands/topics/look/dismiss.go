package look

import (
	"context"
	"strings"

	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/refs"
	"tabwire/refs/overlay"
)

type dismissCommand struct {
	Accept bool `help:"Accept or confirm, in place of declining or closing."`
	IfAny  bool `help:"Look once, and succeed if there is nothing to dismiss."`
}

type dismissData struct {
	Dismissed bool            `json:"dismissed"`
	Presses   []overlay.Press `json:"presses"`
}

func (c *dismissCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return act.Do(ctx, env, func(page *refs.Page) (act.Result, error) {
		presses, err := overlay.Dismiss(ctx, page, overlay.Dismissal{Accept: c.Accept, IfAny: c.IfAny})
		dismissed := err == nil && len(presses) > 0
		action := act.Result{Data: dismissData{Dismissed: dismissed, Presses: append([]overlay.Press{}, presses...)}, Value: dismissed}
		switch {
		case dismissed && c.Accept:
			action.Said = "accepted " + pressWords(presses)
		case dismissed:
			action.Said = "dismissed " + pressWords(presses)
		case len(presses) > 0:
			action.Said = "tried " + pressWords(presses)
		case err == nil:
			action.Said = "nothing to dismiss"
		}
		return action, err
	})
}

func pressWords(presses []overlay.Press) string {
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
