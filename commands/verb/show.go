package verb

import (
	"context"

	"tabwire/refs"
	"tabwire/refs/view"
)

// Showing is a result that ends with the tab's page, for a verb that is no single action.
func (e *Env) Showing(ctx context.Context, said string, data Data) Result {
	ctx, cancel := e.StartClock(ctx, LongClock)
	defer cancel()
	report := report{action: ActionResult{Said: said}, data: data}
	if page, err := e.Page(ctx); err != nil {
		report.show(nil, err)
	} else if e.Options.Quiet {
		report.locate(page.Tab.Info(ctx))
	} else {
		report.look(ctx, page, true)
	}
	return report.result()
}

// View is the page as an action would have shown it, less the controls that were described already.
func (e *Env) View(ctx context.Context, whole bool, described []view.Control) (Result, error) {
	page, err := e.Page(ctx)
	if err != nil {
		return Result{}, err
	}
	report := newReport(ActionResult{Described: described}, refs.Outcome{})
	report.look(ctx, page, whole)
	return report.result(), nil
}

// Unshown says why there is no view.
func Unshown(cause error) Result {
	report := newReport(ActionResult{}, refs.Outcome{})
	report.show(nil, cause)
	return report.result()
}

// Locating is a result that ends with where the command's tab is.
func (e *Env) Locating(ctx context.Context, said string, data Data) Result {
	report := report{action: ActionResult{Said: said}, data: data}
	report.locate(e.Handle.Tab.Info(ctx))
	return report.result()
}
