package commands

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
)

type dragCommand struct {
	TargetArg
	To string  `arg:"" optional:"" step:"selector" help:"The element or point to drop it on."`
	DX float64 `name:"dx" placeholder:"PX" help:"Drag this far to the right; negative is left."`
	DY float64 `name:"dy" placeholder:"PX" help:"Drag this far down; negative is up."`
}

func (c *dragCommand) Run(ctx context.Context, env *Env) (Result, error) {
	how := refs.Drag{By: tab.Point{X: c.DX, Y: c.DY}}
	if (c.To == "") == (how.By == tab.Point{}) {
		return Result{}, fault.Usage("bad_usage", "drag takes either a destination, or --dx and --dy").WithHint("tabwire drag e4 e9")
	}
	onto, err := optionalTarget(c.To)
	if how.Onto = onto; err != nil {
		return Result{}, err
	}
	return env.ActOn(ctx, c.TargetArg, func(page *refs.Page, target locator.Locator) (Deed, error) {
		source, destination, err := page.Drag(ctx, target, how)
		deed, err := did("dragged", source, err)
		switch {
		case err != nil:
		case destination == nil:
			deed.Said += " by " + how.By.String()
		default:
			deed.Said += " onto " + destination.Label()
		}
		return deed, err
	})
}

// optionalTarget parses a target that may be left out.
func optionalTarget(text string) (*locator.Locator, error) {
	if text == "" {
		return nil, nil
	}
	target, err := locator.Parse(text)
	return &target, err
}
