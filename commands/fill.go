package commands

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/refs"
	"tabwire/refs/locator"
)

type fillCommand struct {
	TargetArg
	Value *string `arg:"" optional:"" help:"The whole new value."`
	SecretFlags
	Submit bool `help:"Press Enter afterwards."`
}

func (c *fillCommand) Run(ctx context.Context, env *Env) (Result, error) {
	value, err := c.value(ctx, env, c.Value)
	if err != nil {
		return Result{}, err
	}
	return env.ActOn(ctx, c.TargetArg, func(page *refs.Page, target locator.Locator) (Deed, error) {
		element, err := page.Fill(ctx, target, value)
		if err != nil {
			return Deed{}, err
		}
		deed := Deed{Said: "filled " + element.String(), Element: element}
		if c.Submit {
			if _, err = page.Press(ctx, tab.Chord{tab.KeyFor('\n')}); err == nil {
				deed.Said += " and pressed Enter"
			}
		}
		return deed, err
	})
}
