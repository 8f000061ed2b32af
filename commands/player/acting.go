package player

import (
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/record"
)

// effect is what running a step again could do to a site.
type effect int

const (
	// harmless steps read, move about or change only the browser.
	harmless effect = iota
	// entering steps set fields, which is harmless unless the page then sends them.
	entering
	// acting steps press something, run a script or send a write.
	acting
)

// effectOf takes any action that it does not know to be acting.
func effectOf(row *verb.Verb, values playbooks.Values) effect {
	switch {
	case values["click"] != nil || (row.Step.MayWrite != nil && row.Step.MayWrite(values)):
		return acting
	case !row.Acts || row.Leaves || row.Traits.Has(playbooks.Repeatable):
		return harmless
	case record.Submits(row.Traits, values):
		return acting
	case row.Enters:
		return entering
	}
	return acting
}

// beforeInput are the failures with which a step ends before it has pressed or sent anything.
var beforeInput = []string{
	"not_found", "ambiguous", "not_visible", "disabled", "covered", "moving", "out_of_reach", "no_frame", "ambiguous_frame",
	"not_editable", "readonly", "no_option", "value_rejected", "invalid_form", "origin_not_allowed",
}

// mayHaveActed judges a step that has ended.
func (e effect) mayHaveActed(step *verb.Step, err error) bool {
	switch {
	case e == harmless || !step.ReachedTab:
		return false
	case step.Wrote || step.Navigated:
		return true
	case e == entering:
		return err != nil && fault.From(err).Exit != fault.ExitFailed // It was cut off before its consequences were seen.
	}
	return !fault.Is(err, beforeInput...)
}

// MayAct reports whether any step of a playbook, or of one that it invokes, can change something on a site.
func MayAct(table verb.Table, book *playbooks.Playbook) bool {
	for _, each := range book.WithLinked() {
		for step := range each.AllSteps() {
			values := playbooks.Values{}
			for _, arg := range step.Args {
				values[arg.Key.Name] = arg.Value
			}
			if row := table.Lookup(step.Verb.Name); row != nil && effectOf(row, values) != harmless {
				return true
			}
		}
	}
	return false
}
