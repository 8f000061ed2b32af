package check

import (
	"context"
	"fmt"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
)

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
			return fault.From(err) // without the mark that has it waited for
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
		return verb.Result{}, fault.New("not_checkable", "%s is not something that can be checked", element.Label()).WithHint("tabwire snapshot")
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
	return result, fault.New("not_"+c.State, "%s is not %s", element.Label(), c.State).
		WithHint("tabwire assert %s --state %s    # waits for it", element.Ref, c.State)
}
