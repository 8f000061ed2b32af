package check

import (
	"context"
	"fmt"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/forms"
)

type valueCommand struct{ verb.TargetArg }

func (c *valueCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	state, element, err := readElement(ctx, env, c.TargetArg, func(element *refs.Element) (refs.State, error) { return element.State(ctx) })
	if err == nil && state.InEditor {
		err = forms.ReadCode(ctx, env.Tabs.Page(env.Handle.Tab), element, &state)
	}
	switch {
	case err != nil:
		return verb.Result{}, err
	case state.Value == nil:
		return verb.Result{}, fault.New("no_value", "%s is not a field, and has no value", element.Label()).WithHint("tabwire read %s", element.Ref)
	case state.Secret && *state.Value != "":
		return verb.Result{}, fault.New("secret", "%s holds a secret, which is never shown", element.Label()).
			WithHint("tabwire assert %s --value TEXT    # compares it", element.Ref)
	}
	return textResult(*state.Value, valueData{*state.Value}), nil
}

type attrCommand struct {
	verb.TargetArg
	Name string `arg:"" help:"The attribute's name."`
}

func (c *attrCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	value, _, err := readElement(ctx, env, c.TargetArg, func(element *refs.Element) (string, error) { return element.Attribute(ctx, c.Name) })
	if err != nil {
		return verb.Result{}, err
	}
	return textResult(value, valueData{value}), nil
}

type htmlCommand struct {
	Selector string `arg:"" optional:"" default:":root" name:"target" step:"selector" help:"The element (default: the whole document)."`
	verb.Narrowing
	Inner bool `help:"Leave out the element's own tag."`
	All   bool `help:"Lift the bound of 10000 characters."`
}

type htmlData struct {
	HTML string `json:"html"`
}

func (c *htmlCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	on := verb.TargetArg{Selector: c.Selector, Narrowing: c.Narrowing}
	if c.Selector == ":root" || c.Selector == "" {
		// Every frame has a root; the first is the page's.
		on = verb.TargetArg{Selector: ":root", Narrowing: verb.Narrowing{Nth: new(0)}}
	}
	html, _, err := readElement(ctx, env, on, func(element *refs.Element) (string, error) { return element.HTML(ctx, c.Inner) })
	if err != nil {
		return verb.Result{}, err
	}
	result := textResult(html, htmlData{html})
	if cut := quote.Clip(html, refs.DefaultBudget); !c.All && !env.Options.JSON && cut != html {
		result.Text = fmt.Sprintf("%s\n(cut from %d bytes; --all prints them)", quote.Block(cut), len(html))
	}
	return result, nil
}

// readElement waits for the target's element and reads from it, again if it is replaced meanwhile.
func readElement[T any](ctx context.Context, env *verb.Env, on verb.TargetArg, read func(*refs.Element) (T, error)) (value T, element *refs.Element, err error) {
	target, err := on.Locator()
	if err != nil {
		return value, nil, err
	}
	page, err := env.Page(ctx)
	if err != nil {
		return value, nil, err
	}
	element, err = page.With(ctx, target, func(element *refs.Element) (err error) {
		value, err = read(element)
		return err
	})
	return value, element, err
}

type valueData struct {
	Value string `json:"value"`
}

func textResult(text string, data any) verb.Result {
	return verb.Result{Text: quote.Block(text), Data: data, Value: text}
}
