package act

import (
	"context"

	"tabwire/commands/report"
	"tabwire/commands/verb"
	"tabwire/refs"
	"tabwire/refs/view"
)

// WithView is a result that ends with the tab's page, for a verb that is no single action.
func WithView(ctx context.Context, env *verb.Env, said string, data any) verb.Result {
	ctx, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	built := &report.Builder{Action: report.Action{Said: said}}
	if page, err := env.Page(ctx); err != nil {
		built.Show(nil, err)
	} else if env.Options.Quiet {
		built.Locate(page.Tab.Info(ctx))
	} else {
		built.Show(page.Look(ctx, afterAction(true)))
	}
	return resultOf(built, data)
}

// WithLocation is a result that ends with where the command's tab is.
func WithLocation(ctx context.Context, env *verb.Env, said string, data any) verb.Result {
	built := &report.Builder{Action: report.Action{Said: said}}
	built.Locate(env.Handle.Tab.Info(ctx))
	return resultOf(built, data)
}

// View is the page as an action would have shown it, less the controls that were described already.
func View(ctx context.Context, env *verb.Env, whole bool, described []view.Control) (verb.Result, error) {
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	seen, err := page.Look(ctx, afterAction(whole))
	if err != nil {
		return verb.Result{}, err
	}
	built := &report.Builder{Action: report.Action{Described: described}}
	built.Show(seen, nil)
	return resultOf(built, nil), nil
}

// NoView says why there is no view.
func NoView(cause error) verb.Result {
	built := &report.Builder{}
	built.Show(nil, cause)
	return resultOf(built, nil)
}

func afterAction(whole bool) refs.Looking {
	return refs.Looking{Changes: !whole, AfterAction: true, Budget: refs.DefaultBudget}
}

func resultOf(built *report.Builder, data any) verb.Result {
	return verb.Result{Text: built.Text(), OwnLines: true, Data: data, Report: built.Report, Described: built.Action.Controls()}
}
