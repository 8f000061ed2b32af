package check

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/phrase"
	"tabwire/refs"
	"tabwire/refs/forms"
)

type assertCommand struct {
	Selector string `arg:"" optional:"" name:"target" step:"selector" help:"The element to check."`
	State    string `enum:",visible,hidden,attached,detached,enabled,disabled,checked,unchecked" default:"" placeholder:"STATE" help:"visible (the default), hidden, attached, detached, enabled, disabled, checked or unchecked."`
	ConditionFlags
	Value *string `placeholder:"TEXT" help:"The field has exactly this value."`
	Count *int    `placeholder:"N" help:"The target has exactly this many matches."`
	Title *string `placeholder:"TEXT" help:"The page's title contains this."`
	Attr  *string `placeholder:"NAME[=VALUE]" help:"The target has this attribute, with exactly this value."`
	Regex *string `step:"regexp" placeholder:"RE" help:"This regular expression matches in the text of the target or page, or in the attribute."`
	In    string  `enum:",text,value,title,url" default:"" placeholder:"WHAT" help:"Where --regex looks instead: value, title or url."`
	Not   bool    `help:"Require the opposite of one check."`
}

func (c *assertCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	condition, err := c.condition(env, c.Selector, c.State, c.Title != nil || c.Regex != nil)
	if err == nil {
		err = c.complete(&condition)
	}
	if err != nil {
		return verb.Result{}, err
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

func (c *assertCommand) Precheck() error {
	if _, err := c.pattern(); err != nil {
		return err
	}
	_, err := verb.ParseOptional(c.Selector)
	return err
}

// complete adds the checks that wait does not have, and refuses those that cannot go together.
func (c *assertCommand) complete(condition *refs.Condition) (err error) {
	condition.Value, condition.Count, condition.Not, condition.ReadCode = c.Value, c.Count, c.Not, forms.ReadCode
	if condition.Pattern, err = c.pattern(); err != nil {
		return err
	}
	if c.Title != nil {
		condition.Title = *c.Title
	}
	if c.Attr != nil {
		name, value, hasValue := strings.Cut(*c.Attr, "=")
		if condition.Attribute = (&refs.Attribute{Name: strings.TrimSpace(name)}); hasValue {
			condition.Attribute.Value = &value
		}
	}
	asksElement := c.Value != nil || c.Attr != nil || c.In == refs.InValue || condition.AsksState()
	asksContent := asksElement || (c.Regex != nil && cmp.Or(c.In, refs.InText) == refs.InText)
	switch absent := c.State == "hidden" || c.State == "detached"; {
	case (c.Title != nil && phrase.Fold(*c.Title) == "") || (c.Attr != nil && condition.Attribute.Name == ""):
		return fault.New("bad_usage", "--title and --attr cannot be empty").WithHint("check the variable that was to fill it")
	case (c.Selector == "" && (asksElement || c.Count != nil)) || (c.Count != nil && (asksContent || absent)):
		return fault.New("bad_usage", "--value, --attr, --count and an element's state each need a target, and --count goes with none of the others").
			WithHint("tabwire assert '#qty' --value 2")
	case absent && (c.Attr != nil || c.Regex != nil):
		return fault.New("bad_usage", "what is %s has no attribute or text to check", c.State).WithHint("use --not, or --state attached")
	case c.Not && len(condition.Checks()) > 1:
		return fault.New("bad_usage", "--not takes one check, or it would hold as soon as any of them failed").WithHint("give each an assert of its own")
	}
	return nil
}

func (c *assertCommand) pattern() (*refs.Pattern, error) {
	switch {
	case c.Regex == nil && c.In == "":
		return nil, nil
	case c.Regex == nil || *c.Regex == "":
		return nil, fault.New("bad_usage", "--regex has no expression").WithHint(`tabwire assert --regex 'Order \d+' --in title`)
	}
	expression, err := regexp.Compile(*c.Regex)
	if err != nil {
		return nil, fault.New("bad_usage", "--regex: %w", err).WithHint("write it without slashes, lookaround or backreferences; (?i) ignores case")
	}
	if c.In == "" && c.Attr != nil && !strings.Contains(*c.Attr, "=") {
		return &refs.Pattern{Regexp: expression, In: refs.InAttribute}, nil
	}
	return &refs.Pattern{Regexp: expression, In: cmp.Or(c.In, refs.InText)}, nil
}
