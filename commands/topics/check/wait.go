package check

import (
	"context"
	"time"

	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/refs"
)

type waitCommand struct {
	Selector string `arg:"" optional:"" name:"target" step:"selector" help:"An element to wait for, or a time such as 500ms."`
	State    string `enum:",visible,hidden,attached,detached" default:"" placeholder:"STATE" help:"visible (the default), hidden, attached or detached."`
	ConditionFlags
}

// waitStep takes a time under a key of its own.
var waitStep = verb.StepRules{
	Keys: []playbooks.Key{{Name: "ms", Type: playbooks.Duration, Help: "A time to wait."}},
	Convert: func(values playbooks.Values) error {
		if values["ms"] == nil {
			return nil
		}
		if len(values) > 1 {
			return fault.New("conflicting_keys", "wait takes ms or a condition, not both").WithHint("give the time as timeout")
		}
		values["selector"] = values["ms"]
		return nil
	},
}

func (c *waitCommand) Precheck() error {
	if playbooks.IsPause(c.Selector) {
		return new(verb.Duration).UnmarshalText([]byte(c.Selector))
	}
	_, err := verb.ParseOptional(c.Selector)
	return err
}

func (c *waitCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if playbooks.IsPause(c.Selector) {
		return c.sleep(ctx)
	}
	condition, err := c.condition(env, c.Selector, c.State, false)
	if err != nil {
		return verb.Result{}, err
	}
	ctx, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	// It runs as an action, so that a hidden tab goes on drawing, and what has changed meanwhile is shown.
	return act.Do(ctx, env, func(page *refs.Page) (act.Result, error) {
		started, said := time.Now(), "ready"
		// The words may be in the page for another reason than the one that is waited for.
		condition.OnText = func(passage string) { said = "ready: " + quote.Text(passage) }
		err := page.Expect(ctx, condition, "timeout")
		waited := time.Since(started).Round(100 * time.Millisecond)
		if fault.Is(err, "timeout") {
			return act.Result{Said: "gave up after " + waited.String()}, err
		}
		if err != nil {
			return act.Result{}, err
		}
		return act.Result{Said: said}, nil
	})
}

func (c *waitCommand) sleep(ctx context.Context) (verb.Result, error) {
	var length verb.Duration
	if err := length.UnmarshalText([]byte(c.Selector)); err != nil {
		return verb.Result{}, err
	}
	if c.State != "" || c.ConditionFlags != (ConditionFlags{}) {
		return verb.Result{}, fault.New("bad_usage", "wait takes a time or a condition, not both").WithHint("give the time as --timeout %s", c.Selector)
	}
	select {
	case <-time.After(time.Duration(length)):
		return verb.Result{Text: "waited " + c.Selector}, nil
	case <-ctx.Done():
		return verb.Result{}, ctx.Err()
	}
}
