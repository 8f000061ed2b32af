package check

import (
	"context"
	"fmt"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/view"
)

type isCommand struct {
	State string `arg:"" enum:"visible,enabled,checked" help:"visible, enabled or checked."`
	verb.TargetArg
}

// isData has the answer twice: as value, and under the name of the state.
type isData struct {
	Value   bool          `json:"value"`
	Visible *bool         `json:"visible,omitempty"`
	Enabled *bool         `json:"enabled,omitempty"`
	Checked *bool         `json:"checked,omitempty"`
	Box     *refs.Box     `json:"box,omitempty"`
	Element *view.Control `json:"element,omitempty"`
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
			result = verb.Result{Text: "no", Data: isData{Visible: new(false)}, Value: false}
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
	data := isData{Value: holds, Box: &box, Element: &element.Control}
	switch c.State {
	case "visible":
		data.Visible = &holds
	case "enabled":
		data.Enabled = &holds
	default:
		data.Checked = &holds
	}
	where := fmt.Sprintf("%s at %.0f,%.0f size %.0fx%.0f", element.Label(), box.X, box.Y, box.Width, box.Height)
	result := verb.Result{Text: "yes: " + where, Data: data, Value: holds}
	if holds {
		return result, nil
	}
	result.Text = "no: " + where
	return result, fault.New("not_"+c.State, "%s is not %s", element.Label(), c.State).
		WithHint("tabwire assert %s --state %s    # waits for it", element.Ref, c.State)
}
