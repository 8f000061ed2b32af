package input

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
)

type dragCommand struct {
	verb.TargetArg
	To string  `arg:"" optional:"" step:"selector" help:"The element or point to drop it on."`
	DX float64 `name:"dx" placeholder:"PX" help:"Drag this far to the right; negative is left."`
	DY float64 `name:"dy" placeholder:"PX" help:"Drag this far down; negative is up."`
}

func (c *dragCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	how := refs.Drag{By: tab.Point{X: c.DX, Y: c.DY}}
	if (c.To == "") == (how.By == tab.Point{}) {
		return verb.Result{}, fault.New("bad_usage", "drag takes either a destination, or --dx and --dy").WithHint("tabwire drag e4 e9")
	}
	onto, err := verb.ParseOptional(c.To)
	if how.Onto = onto; err != nil {
		return verb.Result{}, err
	}
	return act.On(ctx, env, c.TargetArg, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		source, destination, err := page.Drag(ctx, target, how)
		action, err := act.Did("dragged", source, err)
		switch {
		case err != nil:
		case destination == nil:
			action.Said += " by " + how.By.String()
		default:
			action.Said += " onto " + destination.Label()
		}
		return action, err
	})
}
