package check

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/forms"
)

type countCommand struct{ verb.TargetArg }

func (c *countCommand) Run(ctx context.Context, env *verb.Env) (result verb.Result, err error) {
	err = findAll(ctx, env, c.TargetArg, func(_ *refs.Page, matches []refs.Match) error {
		count := len(matches)
		result = verb.Result{Text: strconv.Itoa(count), Data: verb.Data{"count": count, "visible": len(refs.OnlyVisible(matches))}, Value: count}
		return nil
	})
	return result, err
}

type queryCommand struct {
	verb.TargetArg
	Limit uint `default:"20" placeholder:"N" help:"List at most this many; 0 lists all (default: 20)."`
}

func (c *queryCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	var details []refs.Detail
	total := 0
	err := findAll(ctx, env, c.TargetArg, func(page *refs.Page, matches []refs.Match) (err error) {
		if total = len(matches); c.Limit > 0 {
			matches = matches[:min(uint(total), c.Limit)]
		}
		details, err = page.Details(ctx, matches)
		return err
	})
	if err != nil {
		return verb.Result{}, err
	}
	lines := make([]string, len(details))
	for i, detail := range details {
		lines[i] = detailLine(detail)
	}
	if total == 0 {
		lines = append(lines, "nothing matches")
	} else if total > len(details) {
		lines = append(lines, fmt.Sprintf("(%d of %d; --limit 0 lists all)", len(details), total))
	}
	return verb.Result{Text: strings.Join(lines, "\n"), Data: verb.Data{"count": total, "elements": details}, Value: details}, nil
}

func detailLine(detail refs.Detail) string {
	words := []string{detail.String()}
	if detail.Text != "" && detail.Text != detail.Name && detail.Text != detail.Value && !strings.HasSuffix(detail.Name, "…") {
		words = append(words, "text="+quote.Text(detail.Text))
	}
	for _, name := range slices.Sorted(maps.Keys(detail.Attributes)) {
		words = append(words, name+"="+quote.Text(detail.Attributes[name]))
	}
	if !detail.Visible {
		words = append(words, "hidden")
	}
	return strings.Join(words, " ")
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

func textResult(key, text string) verb.Result {
	return verb.Result{Text: quote.Block(text), Data: verb.Data{key: text}, Value: text}
}

type valueCommand struct{ verb.TargetArg }

func (c *valueCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	state, element, err := readElement(ctx, env, c.TargetArg, func(element *refs.Element) (refs.State, error) { return element.State(ctx) })
	if err == nil && state.InEditor {
		state.Value = new("")
		*state.Value, err = forms.Code(ctx, env.PageOf(env.Handle.Tab), element)
	}
	switch {
	case err != nil:
		return verb.Result{}, err
	case state.Value == nil:
		return verb.Result{}, fault.Failed("no_value", "%s is not a field, and has no value", element.Label()).WithHint("tabwire read %s", element.Ref)
	case state.Secret && *state.Value != "":
		return verb.Result{}, fault.Failed("secret", "%s holds a secret, which is never shown", element.Label()).
			WithHint("tabwire assert %s --value TEXT    # compares it", element.Ref)
	}
	return textResult("value", *state.Value), nil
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
	return textResult("value", value), nil
}

type htmlCommand struct {
	Selector string `arg:"" optional:"" default:":root" name:"target" step:"selector" help:"The element (default: the whole document)."`
	verb.Narrowing
	Inner bool `help:"Leave out the element's own tag."`
	All   bool `help:"Lift the bound of 10000 characters."`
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
	result := textResult("html", html)
	if cut := quote.Clip(html, refs.DefaultBudget); !c.All && !env.Options.JSON && cut != html {
		result.Text = fmt.Sprintf("%s\n(cut from %d bytes; --all prints them)", quote.Block(cut), len(html))
	}
	return result, nil
}

// findAll searches once, and passes the matches to use. It searches again only if the page is replaced meanwhile.
func findAll(ctx context.Context, env *verb.Env, on verb.TargetArg, use func(*refs.Page, []refs.Match) error) error {
	target, err := on.Locator()
	if err != nil {
		return err
	}
	page, err := env.Page(ctx)
	if err != nil {
		return err
	}
	return page.Retry(ctx, func() error {
		matches, err := page.Find(ctx, target)
		if err != nil {
			return err
		}
		return use(page, matches)
	})
}
