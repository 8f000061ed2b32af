package input

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
)

type scrollCommand struct {
	Selector string `arg:"" name:"where" step:"selector" help:"up, down, left, right, top, bottom, or an element to bring into view."`
	Pixels   uint   `arg:"" optional:"" help:"How far (default: a screenful)."`
	Within   string `placeholder:"TARGET" step:"selector" help:"Scroll this box (default: a modal, else the page, else its largest box that scrolls)."`
	verb.Narrowing
}

func (c *scrollCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	within, err := verb.ParseOptional(c.Within)
	if err != nil {
		return verb.Result{}, err
	}
	direction := strings.ToLower(c.Selector)
	stepwise := slices.Contains([]string{"up", "down", "left", "right"}, direction)
	if c.Pixels > 0 && !stepwise {
		return verb.Result{}, fault.New("bad_usage", "a distance goes only with up, down, left or right").WithHint("tabwire scroll down %d", c.Pixels)
	}
	if !stepwise && direction != "top" && direction != "bottom" {
		return act.On(ctx, env, verb.TargetArg{Selector: c.Selector, Narrowing: c.Narrowing}, func(page *refs.Page, target locator.Locator) (act.Result, error) {
			element, err := page.ScrollTo(ctx, target, within)
			return act.Did("scrolled to", element, err)
		})
	}
	return act.Do(ctx, env, func(page *refs.Page) (act.Result, error) {
		scrolled, err := page.Scroll(ctx, direction, float64(c.Pixels), within)
		if err != nil {
			return act.Result{}, err
		}
		return scrollResult(direction, scrolled), nil
	})
}

type scrollData struct {
	Moved    float64 `json:"moved"`
	Position float64 `json:"position"`
	More     bool    `json:"more"`
}

func scrollResult(direction string, scrolled refs.Scrolled) act.Result {
	way, rest := direction, scrolled.After
	switch direction {
	case "top", "up":
		way, rest = "up", scrolled.Before
	case "left":
		rest = scrolled.Before
	case "bottom":
		way = "down"
	}
	said := fmt.Sprintf("scrolled %s %s %.0fpx", scrolled.Box.Label(), way, max(scrolled.Moved, -scrolled.Moved))
	if scrolled.Moved == 0 {
		said = scrolled.Box.Label() + " did not move"
	}
	if rest > 0 {
		said += fmt.Sprintf("; %.0fpx more that way", rest)
	} else {
		said += "; it is at the end"
	}
	return act.Result{Said: said, Data: scrollData{Moved: scrolled.Moved, Position: scrolled.Before, More: rest > 0}, Value: rest > 0}
}
