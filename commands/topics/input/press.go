package input

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/locator"
)

type pressCommand struct {
	Key      string `arg:"" help:"A key or chord: Enter, Tab, ArrowDown, a, ControlOrMeta+a (Meta on macOS, else Control)."`
	Selector string `arg:"" optional:"" name:"target" step:"selector" help:"Focus this first (default: whatever has focus)."`
	verb.Narrowing
}

func (c *pressCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	chord, err := tab.ParseChord(c.Key)
	if err != nil {
		return verb.Result{}, err
	}
	if c.Selector == "" {
		return act.Do(ctx, env, func(page *refs.Page) (act.Result, error) { return press(ctx, page, chord) })
	}
	return act.On(ctx, env, verb.TargetArg{Selector: c.Selector, Narrowing: c.Narrowing}, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		if _, err := page.With(ctx, target, func(element *refs.Element) error { return element.Focus(ctx) }); err != nil {
			return act.Result{}, err
		}
		return press(ctx, page, chord)
	})
}

func press(ctx context.Context, page *refs.Page, chord tab.Chord) (act.Result, error) {
	chord, err := page.Tab.ResolveChord(ctx, chord)
	if err != nil {
		return act.Result{}, err
	}
	element, err := page.PressAndSettle(ctx, chord)
	if err != nil {
		return act.Result{}, err
	}
	action := act.Result{Said: "pressed " + quote.Line(chord.String()), Element: element}
	if element != nil {
		action.Said += " in " + element.Label()
	}
	// Moving focus is all that Tab does, and no view shows it.
	if chord[len(chord)-1].Name == "Tab" {
		if focused, err := page.Focused(ctx); err == nil && focused != nil {
			action.Said += "; focus is on " + focused.Label()
		}
	}
	return action, nil
}

func (c *pressCommand) Precheck() error {
	_, err := tab.ParseChord(c.Key)
	return err
}
