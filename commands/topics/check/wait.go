package check

import (
	"context"
	"time"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
)

// ConditionFlags are what wait and assert can ask of the page, besides a state.
type ConditionFlags struct {
	Text string `placeholder:"TEXT" help:"The target, or else the page, shows this text."`
	URL  string `name:"url" placeholder:"PATTERN" help:"The URL contains this; * stands for any text."`
	JS   string `name:"js" step:"script" placeholder:"EXPR" help:"This script gives a true value."`
	Nth  *int   `placeholder:"N" help:"Take this match, from 0; negative counts from the end."`
}

func (f ConditionFlags) condition(env *verb.Env, target, state string) (refs.Condition, error) {
	condition := refs.Condition{State: state, Text: f.Text, URL: f.URL}
	if f.JS != "" {
		script := env.Script(f.JS)
		condition.Script = &script
	}
	if target == "" {
		if f.Text == "" && (state != "" || f.URL+f.JS == "") {
			return condition, fault.Usage("bad_usage", "%s needs a target, --text, --url or --js", env.Verb.Name).WithHint("tabwire %s", env.Verb.Example)
		}
		return condition, nil
	}
	parsed, err := locator.Parse(target)
	parsed.Nth = f.Nth
	condition.Target = &parsed
	return condition, err
}

type waitCommand struct {
	Selector string `arg:"" optional:"" name:"target" step:"selector" help:"An element to wait for, or a time such as 500ms."`
	State    string `enum:",visible,hidden,attached,detached" default:"" placeholder:"STATE" help:"visible (the default), hidden, attached or detached."`
	ConditionFlags
}

func (c *waitCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if _, isPoint := locator.ParsePoint(c.Selector); !isPoint && c.Selector != "" && c.Selector[0] >= '0' && c.Selector[0] <= '9' {
		return c.sleep(ctx)
	}
	condition, err := c.condition(env, c.Selector, c.State)
	if err != nil {
		return verb.Result{}, err
	}
	ctx, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	// It runs as an action, so that a hidden tab goes on drawing, and what has changed meanwhile is shown.
	return env.Act(ctx, func(page *refs.Page) (verb.Deed, error) {
		started := time.Now()
		err := page.Expect(ctx, condition, "timeout")
		waited := time.Since(started).Round(100 * time.Millisecond)
		if fault.Is(err, "timeout") {
			return verb.Deed{Said: "gave up after " + waited.String()}, err
		}
		if err != nil {
			return verb.Deed{}, err
		}
		return verb.Deed{Said: "ready"}, nil
	})
}

func (c *waitCommand) sleep(ctx context.Context) (verb.Result, error) {
	var length verb.Duration
	if err := length.UnmarshalText([]byte(c.Selector)); err != nil {
		return verb.Result{}, err
	}
	if c.State != "" || c.ConditionFlags != (ConditionFlags{}) {
		return verb.Result{}, fault.Usage("bad_usage", "wait takes a time or a condition, not both").WithHint("give the time as --timeout %s", c.Selector)
	}
	select {
	case <-time.After(time.Duration(length)):
		return verb.Result{Text: "waited " + c.Selector}, nil
	case <-ctx.Done():
		return verb.Result{}, ctx.Err()
	}
}

func (c *waitCommand) Precheck() error {
	if c.Selector == "" {
		return nil
	}
	if c.Selector[0] >= '0' && c.Selector[0] <= '9' {
		if _, isPoint := locator.ParsePoint(c.Selector); !isPoint {
			return new(verb.Duration).UnmarshalText([]byte(c.Selector))
		}
	}
	_, err := locator.Parse(c.Selector)
	return err
}
