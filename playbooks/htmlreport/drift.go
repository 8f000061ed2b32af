package htmlreport

import (
	"encoding/json"
	"slices"
	"strings"

	"tabwire/playbooks/replay"
	"tabwire/refs/fingerprint"
)

// drift is an element as it was recorded, beside what it is now.
type drift struct {
	replay.Event

	Case, ID, Verdict string
	Traits            []trait
}

type trait struct{ Name, Recorded, Now string }

func newDrift(event replay.Event, id string) drift {
	shown := drift{Event: event, ID: id}
	var then, now fingerprint.Fingerprint
	_ = json.Unmarshal(event.Source.Fingerprint, &then) // A check that follows a healed step has none.
	_ = json.Unmarshal(event.Found, &now)
	switch event.Kind {
	case replay.OutlineChanged:
		shown.Verdict = "the page's outline has changed"
		return shown
	case replay.Unresolved:
		shown.Verdict = "not found; the closest element is shown"
	case replay.Rematched:
		shown.Verdict = "found under another selector"
	}
	if event.Kind == replay.Unresolved && event.Found == nil {
		shown.Verdict = "not found"
	}
	shown.Traits = slices.DeleteFunc([]trait{
		{"selector", event.Selector, event.Matched}, {"role", then.Role, now.Role}, {"name", then.Name, now.Name},
		{"test id", then.TestID, now.TestID}, {"id", then.ID, now.ID}, {"field", then.Field, now.Field},
		{"placeholder", then.Placeholder, now.Placeholder}, {"link", then.Href, now.Href}, {"section", then.Section, now.Section},
		{"near", strings.Join(then.Near, " · "), strings.Join(now.Near, " · ")},
	}, func(each trait) bool { return each.Recorded+each.Now == "" })
	return shown
}

// addDrifts lists a step once, however many rows or tests have run it.
func addDrifts(all []drift, name string, more []drift) []drift {
	for _, added := range more {
		same := func(known drift) bool {
			return known.File == added.File && known.Line == added.Line && known.Kind == added.Kind && known.Matched == added.Matched
		}
		if added.Case = name; added.Kind != replay.Unresolved && !slices.ContainsFunc(all, same) {
			all = append(all, added)
		}
	}
	return all
}
