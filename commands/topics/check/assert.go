package check

import (
	"context"
	"errors"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/forms"
)

type assertCommand struct {
	Selector string `arg:"" optional:"" name:"target" step:"selector" help:"The element to check."`
	State    string `enum:",visible,hidden,attached,detached,enabled,disabled,checked,unchecked" default:"" placeholder:"STATE" help:"visible (the default), hidden, attached, detached, enabled, disabled, checked or unchecked."`
	ConditionFlags
	Value *string `placeholder:"TEXT" help:"The field has exactly this value."`
	Count *int    `placeholder:"N" help:"The target has exactly this many matches."`
}

func (c *assertCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	condition, err := c.condition(env, c.Selector, c.State)
	if err != nil {
		return verb.Result{}, err
	}
	condition.Value, condition.Count, condition.ReadCode = c.Value, c.Count, forms.ReadCode
	asksElement := c.Value != nil || (c.State != "" && c.State != "visible" && c.State != "hidden" && c.State != "attached" && c.State != "detached")
	if (c.Selector == "" && (asksElement || c.Count != nil)) || (c.Count != nil && (asksElement || c.State == "hidden" || c.State == "detached")) {
		return verb.Result{}, fault.New("bad_usage", "--value, --count and an element's state each need a target, and --count goes with neither").
			WithHint("tabwire assert '#qty' --value 2")
	}
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	err = page.Expect(ctx, condition, "assertion_failed")
	if mismatch, ok := errors.AsType[*refs.Mismatch](err); ok {
		return verb.Result{Data: mismatch}, err
	}
	if err != nil {
		return verb.Result{}, err
	}
	return verb.Result{Text: "holds", Value: true}, nil
}
