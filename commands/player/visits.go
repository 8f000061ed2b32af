package player

import (
	"context"
	"maps"
	"time"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
)

const (
	// markingTime bounds what a stuck page adds to the end of a run.
	markingTime = 2 * time.Second
	// thisRun marks a page that is left at once, so that no later run needs to know the name.
	thisRun = "this run"
)

// visits is what the steps so far say about the page that each tab is on. The maps are by tab id.
type visits struct {
	// current is the tab of the step under way.
	current string
	// opened are the tabs whose page this row has opened, and abandoned those whose page a failed row had.
	opened, abandoned map[string]bool
	// atLogin are those whose last step led to a login wall.
	atLogin map[string]bool
	// pages are those of the tabs that steps have reached.
	pages map[string]*refs.Page
	// resumed names the earlier run that this one goes on from, if any.
	resumed string
}

func newVisits() *visits {
	return &visits{opened: map[string]bool{}, abandoned: map[string]bool{}, atLogin: map[string]bool{}, pages: map[string]*refs.Page{}}
}

// begin takes in a step that has reached its tab.
func (v *visits) begin(ctx context.Context, env *verb.Env) {
	if env.Step == nil {
		return
	}
	v.current = env.Handle.Tab.ID
	isFirst := v.pages[v.current] == nil
	page := env.Tabs.Page(env.Handle.Tab)
	v.pages[v.current] = page
	byThisRun, byEarlierRun := v.abandoned[v.current], isFirst && v.resumed != ""
	if !env.Verb.Leaves || (!byThisRun && !byEarlierRun) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, verb.ElementTimeout)
	defer cancel()
	page.ElementTimeout, page.Deadline = env.ElementTimeout, env.Deadline
	run := v.resumed
	if byThisRun {
		run = thisRun
		page.MarkAbandoned(ctx, run)
	}
	env.Step.Discards = page.IsAsAbandoned(ctx, run)
}

// end takes in a step that has ended, and adds to its failure a cause that it cannot see for itself.
func (v *visits) end(step *verb.Step, leaves bool, result verb.Result, err error) error {
	switch {
	case !step.ReachedTab:
	case v.atLogin[v.current] && fault.Is(err, "not_found"):
		return fault.Reworded(err, "", "; the page asks for a login")
	case err == nil:
		v.atLogin[v.current] = result.Report.Interstitial != nil && result.Report.Login
		if leaves {
			v.opened[v.current] = true
			delete(v.abandoned, v.current)
		}
	}
	return err
}

// EndRow lets the next row leave the pages that a failed one has opened: unless a person has touched them, their
// unsaved work is only that row's values.
// A page that was open before may hold a person's, and after a row that passed, the question means that it is not saved.
func (x *Executor) EndRow(failed bool) {
	if failed {
		maps.Copy(x.visits.abandoned, x.visits.opened)
	} else {
		clear(x.visits.abandoned)
	}
	clear(x.visits.opened)
}

// Resume lets rows leave the pages that an earlier run marked with MarkAbandoned, if nobody has touched them since.
func (x *Executor) Resume(run string) { x.visits.resumed = run }

// MarkAbandoned marks the pages that failed rows have left open, also after Ctrl-C.
func (x *Executor) MarkAbandoned(ctx context.Context, run string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), markingTime)
	defer cancel()
	for id, page := range x.visits.pages {
		if x.visits.abandoned[id] {
			page.Deadline, _ = ctx.Deadline()
			page.MarkAbandoned(ctx, run)
		}
	}
}
