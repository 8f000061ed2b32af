package playbooks

import (
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/playbooks/vars"
)

// findEmptyChoices reports the steps that are sure to pick a tab or a frame by empty text, so that none before them
// runs. Where that depends on the run, the step fails in its turn.
func (p *Playbook) findEmptyChoices(given Given, found *problems) {
	blank := func(value any) bool { return value != nil && strings.TrimSpace(vars.Text(value)) == "" }
	blankVars := map[string]bool{}
	for _, variable := range p.Vars {
		blankVars[variable.Name] = !variable.Required && variable.SecretRef == "" && (variable.Default == nil || blank(variable.Default))
	}
	for name, value := range given {
		blankVars[name] = blank(value)
	}
	for _, step := range p.Steps {
		for _, arg := range step.Args {
			ref, whole := asTemplate(arg.Value).Whole()
			empty := (whole && blankVars[ref.Name]) || (!HasPlaceholders(arg.Value) && blank(arg.Value))
			if empty && step.If == nil && slices.Contains([]string{"match", "session", "frame"}, arg.Key.Name) {
				found.addError(step.At, fault.EmptyChoice(arg.Key.Name))
			}
		}
		if delete(blankVars, step.Output); step.Verb.Name == Set || step.Verb.Name == Ask || step.Steps != nil {
			clear(blankVars)
		}
	}
}
