package check

import (
	"context"
	"errors"
	"fmt"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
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
	condition.Value, condition.Count = c.Value, c.Count
	asksElement := c.Value != nil || (c.State != "" && c.State != "visible" && c.State != "hidden" && c.State != "attached" && c.State != "detached")
	if (c.Selector == "" && (asksElement || c.Count != nil)) || (c.Count != nil && (asksElement || c.State == "hidden" || c.State == "detached")) {
		return verb.Result{}, fault.Usage("bad_usage", "--value, --count and an element's state each need a target, and --count goes with neither").
			WithHint("tabwire assert '#qty' --value 2")
	}
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	err = page.Expect(ctx, condition, "assertion_failed")
	if mismatch, ok := errors.AsType[*refs.Mismatch](err); ok {
		return verb.Result{Data: verb.Data{"expected": mismatch.Expected, "found": mismatch.Found}}, err
	}
	if err != nil {
		return verb.Result{}, err
	}
	return verb.Result{Text: "holds", Value: true}, nil
}

type isCommand struct {
	State string `arg:"" enum:"visible,enabled,checked" help:"visible, enabled or checked."`
	verb.TargetArg
}

func (c *isCommand) Run(ctx context.Context, env *verb.Env) (result verb.Result, err error) {
	target, err := c.Locator()
	if err != nil {
		return verb.Result{}, err
	}
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	err = page.Retry(ctx, func() error {
		element, err := page.One(ctx, target)
		if c.State == "visible" && fault.Is(err, "not_found", "not_visible") {
			result = verb.Result{Text: "no", Data: verb.Data{"value": false, "visible": false}, Value: false}
			return refs.Final(err)
		}
		if err == nil {
			result, err = c.answer(ctx, element)
		}
		return err
	})
	return result, err
}

func (c *isCommand) answer(ctx context.Context, element *refs.Element) (verb.Result, error) {
	state, err := element.State(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	if c.State == "checked" && state.Checked == nil {
		return verb.Result{}, fault.Failed("not_checkable", "%s is not something that can be checked", element.Label()).WithHint("tabwire snapshot")
	}
	box, err := element.Box(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	holds := state.Is(c.State)
	where := fmt.Sprintf("%s at %.0f,%.0f size %.0fx%.0f", element.Label(), box.X, box.Y, box.Width, box.Height)
	result := verb.Result{Text: "yes: " + where, Data: verb.Data{"value": holds, c.State: holds, "box": box, "element": element.Control}, Value: holds}
	if holds {
		return result, nil
	}
	result.Text = "no: " + where
	return result, fault.Failed("not_"+c.State, "%s is not %s", element.Label(), c.State).
		WithHint("tabwire assert %s --state %s    # waits for it", element.Ref, c.State)
}
