package input

import (
	"context"
	"time"

	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/forms"
	"tabwire/refs/locator"
)

type fieldData struct {
	Reformatted bool `json:"reformatted"`
}

// setField words what became of a field: a verb in the past tense, and the field as it is now.
func setField(past string, done forms.Done, err error) (act.Result, error) {
	if err != nil {
		return act.Result{}, err
	}
	action := act.Result{Said: past + " " + done.Element.String(), Element: done.Element}
	if done.Reformatted {
		action.Said += " (reformatted by the page)"
		action.Data = fieldData{Reformatted: true}
	}
	return action, nil
}

type fillCommand struct {
	verb.TargetArg
	Value *string `arg:"" optional:"" help:"The whole new value. Dates are YYYY-MM-DD, times HH:MM."`
	SecretFlags
	Submit bool `help:"Press Enter afterwards."`
}

func (c *fillCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	value, err := c.value(ctx, env, c.Value)
	if err != nil {
		return verb.Result{}, err
	}
	return act.On(ctx, env, c.TargetArg, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		done, err := forms.Fill(ctx, page, target, value)
		// A DevTools recording does not say which fields are lists, so the playbook made from it cannot.
		if env.Step != nil && fault.Is(err, "not_editable") {
			if field, _ := page.One(ctx, target); field != nil && len(field.Options) > 0 {
				done, err = forms.Select(ctx, page, target, forms.Choice{Values: []string{value}})
			}
		}
		action, err := setField("filled", done, err)
		if err == nil && c.Submit {
			if err = forms.Submit(ctx, page, done.Element); err == nil {
				action.Said += " and pressed Enter"
			}
		}
		return action, err
	})
}

type typeCommand struct {
	verb.TargetArg
	Value string        `arg:"" help:"The text. A line break presses Enter."`
	Clear bool          `help:"Empty the field first."`
	Delay verb.Duration `placeholder:"DURATION" help:"Pause this long between keys."`
}

func (c *typeCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return act.On(ctx, env, c.TargetArg, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		done, err := forms.Type(ctx, page, target, c.Value, forms.Typing{Clear: c.Clear, Delay: time.Duration(c.Delay)})
		return setField("typed in", done, err)
	})
}

type focusCommand struct{ verb.TargetArg }

func (c *focusCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return act.On(ctx, env, c.TargetArg, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		done, err := forms.Focus(ctx, page, target)
		return act.Did("focused", done.Element, err)
	})
}
