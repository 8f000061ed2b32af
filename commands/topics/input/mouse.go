package input

import (
	"context"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/refs"
)

type mouseCommand struct {
	Event  string   `arg:"" enum:"move,down,up,wheel" help:"move, down, up or wheel."`
	At     []string `arg:"" optional:"" sep:"none" help:"X,Y (default: where the mouse rests). For wheel, the pixels to go down, and then right."`
	Button string   `enum:"left,right,middle" default:"left" help:"The button for down: left, right or middle."`
}

type mouseData struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func (c *mouseCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	step := refs.MouseStep{Kind: c.Event, Button: c.Button}
	numbers := strings.Join(c.At, ",")
	if c.Event == "wheel" && !strings.Contains(numbers, ",") {
		numbers += ",0"
	}
	if numbers != "" || c.Event == "move" {
		var given verb.PointFlag
		if err := given.UnmarshalText([]byte(numbers)); err != nil {
			return verb.Result{}, err
		}
		if step.At = given.Point; c.Event == "wheel" {
			step.At, step.Wheel = nil, tab.Point{X: given.Y, Y: given.X}
		}
	}
	return act.Do(ctx, env, func(page *refs.Page) (act.Result, error) {
		at, element, err := page.Mouse(ctx, step)
		action, err := act.Did("mouse "+c.Event+" at "+at.String()+" over", element, err)
		if err == nil {
			// It is the point that a recording must keep, not what lay there.
			action.Element, action.Data = nil, mouseData{X: at.X, Y: at.Y}
		}
		return action, err
	})
}
