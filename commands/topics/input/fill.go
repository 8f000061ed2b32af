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
	Reformatted  bool     `json:"reformatted,omitempty"`
	Tags         []string `json:"tags,omitempty"`
	EnterIgnored bool     `json:"enter_ignored,omitempty"`
}

// setField words what became of a field: a verb in the past tense, and the field as it is now.
func setField(past string, done forms.Done, err error) (act.Result, error) {
	if err != nil {
		return act.Result{}, err
	}
	return act.Result{Said: past + " " + done.Element.String() + remarks(done), Element: done.Element, Data: dataOf(done)}, nil
}

func dataOf(done forms.Done) fieldData {
	return fieldData{Reformatted: done.Reformatted, Tags: done.Tags}
}

// remarks say why a field that was set does not show just the value.
func remarks(done forms.Done) string {
	switch {
	case done.Tags != nil:
		return " (the page took it as " + quoted(done.Tags) + ")"
	case done.Left && !done.Clicked:
		return " (it then left the page)"
	case done.Reformatted:
		return " (reformatted by the page)"
	}
	return ""
}

func enterWords(answered bool) string {
	if answered {
		return "pressed Enter"
	}
	return "pressed Enter, which changed nothing in the page"
}

type fillCommand struct {
	verb.TargetArg
	Value *string `arg:"" optional:"" help:"The whole new value. Dates are YYYY-MM-DD, times HH:MM."`
	SecretFlags
	Replace *string `placeholder:"OLD" help:"Put the value in the place of this passage, which must be there exactly once."`
	Submit  bool    `help:"Press Enter afterwards."`
}

func (c *fillCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if c.Replace != nil && *c.Replace == "" {
		return verb.Result{}, fault.New("bad_usage", "--replace needs the passage to replace").WithHint("to add text, give its neighbour in both the passage and the value")
	}
	value, err := c.value(ctx, env, c.Value)
	if err != nil {
		return verb.Result{}, err
	}
	return act.On(ctx, env, c.TargetArg, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		done, err := forms.Fill(ctx, page, target, value, forms.Filling{Replace: c.Replace, ThenEnter: c.Submit})
		// A DevTools recording does not say which fields are lists, so the playbook made from it cannot.
		if env.Step != nil && c.Replace == nil && fault.Is(err, "not_editable") {
			if field, _ := page.One(ctx, target); field != nil && len(field.Options) > 0 {
				done, err = forms.Select(ctx, page, target, forms.Choice{Values: []string{value}})
			}
		}
		action, err := setField("filled", done, err)
		if err != nil || !c.Submit || done.Committed {
			return action, err
		}
		answered, err := forms.Submit(ctx, page, done.Element)
		if err == nil {
			data := dataOf(done)
			data.EnterIgnored = !answered
			action.Said, action.Data = action.Said+" and "+enterWords(answered), data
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
