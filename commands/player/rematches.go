package player

import (
	"maps"

	"tabwire/playbooks"
	"tabwire/playbooks/replay"
)

// rematches are the selectors that stood in for recorded ones in a run.
type rematches map[string]string

// note keeps what became of a recorded step's selector.
func (r rematches) note(call replay.Call, drift []replay.Drift) {
	if call.Fingerprint == nil {
		return
	}
	delete(r, call.Values.Text("selector"))
	for _, event := range drift {
		if event.Kind == replay.Rematched {
			r[event.Selector] = event.Matched
		}
	}
}

// redirect points a check that an element has gone at the element that was acted on. The recorded selector matches
// nothing, so with that the check would pass whatever had happened.
func (r rematches) redirect(call *replay.Call) []replay.Drift {
	selector, state := call.Values.Text("selector"), call.Values.Text("state")
	matched := r[selector]
	if matched == "" || !call.Verb.Traits.Has(playbooks.Checks) || (state != "hidden" && state != "detached" && call.Values["not"] != true) {
		return nil
	}
	call.Values = maps.Clone(call.Values)
	call.Values["selector"] = matched
	return []replay.Drift{{
		Kind: replay.Rematched, Selector: selector, Matched: matched, Score: 1,
		Reason: "it checks the element of an earlier step, which was rematched", Repair: &playbooks.Repair{Selector: matched},
	}}
}
