package player

import (
	"maps"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
)

// visits is what the steps so far say about the page that each tab is on. The maps are by tab id.
type visits struct {
	// current is the tab of the step under way.
	current string
	// opened are the tabs whose page this row has opened, and abandoned those whose page a failed row had.
	opened, abandoned map[string]bool
	// atLogin are those whose last step led to a login wall.
	atLogin map[string]bool
}

func newVisits() *visits {
	return &visits{opened: map[string]bool{}, abandoned: map[string]bool{}, atLogin: map[string]bool{}}
}

// begin takes in a step that has reached its tab.
func (v *visits) begin(env *verb.Env) {
	if env.Step == nil {
		return
	}
	v.current = env.Handle.Tab.ID
	env.Step.Discards = env.Verb.Leaves && v.abandoned[v.current]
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

// EndRow lets the next row leave the pages that a failed one has opened: their unsaved work is only that row's values.
// A page that was open before may hold a person's, and after a row that passed, the question means that it is not saved.
func (x *Executor) EndRow(failed bool) {
	if failed {
		maps.Copy(x.visits.abandoned, x.visits.opened)
	} else {
		clear(x.visits.abandoned)
	}
	clear(x.visits.opened)
}
