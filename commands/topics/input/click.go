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

// ClickFlags say how to click.
type ClickFlags struct {
	Button    string         `enum:"left,right,middle" default:"left" help:"The mouse button: left, right or middle."`
	Modifiers string         `placeholder:"KEYS" help:"Hold these keys, as in ControlOrMeta,Shift."`
	Offset    verb.PointFlag `placeholder:"X,Y" help:"Click this far from the element's top left corner."`
	Hover     []string       `sep:"none" placeholder:"TARGET" step:"selector" help:"First rest the pointer on this, to open its menu. Repeatable."`
}

func (f ClickFlags) click(ctx context.Context, env *verb.Env, on verb.TargetArg, count int, said string) (verb.Result, error) {
	modifiers, err := tab.ParseModifiers(f.Modifiers)
	if err != nil {
		return verb.Result{}, err
	}
	menus := make([]locator.Locator, len(f.Hover))
	for i, menu := range f.Hover {
		if menus[i], err = locator.Parse(menu); err != nil {
			return verb.Result{}, err
		}
	}
	return act.On(ctx, env, on, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		if err := page.OpenMenus(ctx, menus); err != nil {
			return act.Result{}, err
		}
		if modifiers, err = page.Tab.ResolveModifiers(ctx, modifiers); err != nil {
			return act.Result{}, err
		}
		element, err := page.Click(ctx, target, refs.Click{Button: f.Button, Modifiers: modifiers, Offset: f.Offset.Point, Count: count, Last: true})
		return act.Did(said, element, err)
	})
}

type clickCommand struct {
	verb.TargetArg
	ClickFlags
	JS bool `name:"js" help:"Dispatch the click by script, past whatever covers the element. The page can tell."`
}

func (c *clickCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if !c.JS {
		return c.click(ctx, env, c.TargetArg, 1, "clicked")
	}
	if c.Button == "right" || c.Button == "middle" || c.Modifiers != "" || c.Offset.Point != nil || c.Hover != nil {
		return verb.Result{}, fault.New("bad_usage", "--js makes a plain left click").WithHint("leave out --js, or --button, --modifiers, --offset and --hover")
	}
	return act.On(ctx, env, c.TargetArg, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		element, err := page.ClickByScript(ctx, target)
		return act.Did("clicked by script", element, err)
	})
}

type dblclickCommand struct {
	verb.TargetArg
	ClickFlags
}

func (c *dblclickCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return c.click(ctx, env, c.TargetArg, 2, "double-clicked")
}

type hoverCommand struct {
	verb.TargetArg
	Offset verb.PointFlag `placeholder:"X,Y" help:"Rest this far from the element's top left corner."`
}

func (c *hoverCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return act.On(ctx, env, c.TargetArg, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		element, err := page.Hover(ctx, target, c.Offset.Point)
		return act.Did("hovering over", element, err)
	})
}
