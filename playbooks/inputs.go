package playbooks

import (
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/playbooks/vars"
)

// Given is the variables that come from outside a playbook.
type Given map[string]any

// ParseAssignments reads --var arguments. A name that the playbook has no use for is refused:
// it is a typing mistake, and the run would use the default in silence.
func (p *Playbook) ParseAssignments(assignments []string) (Given, error) {
	given := Given{}
	for i, assignment := range assignments {
		name, value, found := strings.Cut(assignment, "=")
		if !found || !vars.IsName(name) {
			// The argument is not shown, as it may be a secret.
			return nil, fault.New("bad_usage", "--var number %d is not NAME=VALUE", i+1).WithHint("write it as --var item='Blue mug'")
		}
		if !p.Accepts(name) {
			return nil, fault.New("unknown_variable", "%s has no variable %s", p.Name, name).
				WithHint("%s", didYouMean(name, p.Inputs, "tabwire playbook show "+p.Path))
		}
		given[name] = value
	}
	return given, nil
}

// CheckGiven reports the variables that the playbook needs and that given lacks.
func (p *Playbook) CheckGiven(given Given) error {
	var missing problems
	for _, need := range p.Needs {
		if _, ok := given[need.Name]; ok || missing.full() {
			continue
		}
		hint := "pass --var " + need.Name + "=VALUE"
		if need.SetEarlier {
			missing.add(need.At, "missing_variable", hint+", or start earlier", "the variable %s is set by a step that --from leaves out", need.Name)
			continue
		}
		if need.Declared {
			missing.add(need.At, "missing_variable", hint, "the variable %s is required", need.Name)
			continue
		}
		hint = didYouMean(need.Name, p.otherNames(need.Name), "declare it under vars, "+hint+", or write {{"+need.Name+"}} for literal braces")
		missing.add(need.At, "unknown_variable", hint, "unknown variable %s", need.Name)
	}
	p.findEmptyChoices(given, &missing)
	return missing.err()
}

// CheckDeclared is CheckGiven for a playbook that is not about to run: a required variable is no problem yet.
func (p *Playbook) CheckDeclared(given Given) error {
	assumed := Given{}
	for _, variable := range p.Vars {
		assumed[variable.Name] = true
	}
	for _, need := range p.Needs {
		if _, ok := given[need.Name]; ok || need.Declared {
			assumed[need.Name] = true
		}
	}
	return p.CheckGiven(assumed)
}

// Accepts reports whether a variable can be given.
func (p *Playbook) Accepts(name string) bool {
	return name == BaseURLVar || slices.Contains(p.Inputs, name)
}

// otherNames lists the variables that a mistyped name may have been meant as.
func (p *Playbook) otherNames(typed string) (names []string) {
	for _, variable := range p.Vars {
		names = append(names, variable.Name)
	}
	for step := range p.AllSteps() {
		names = append(names, step.Output, step.Args.Text("var"))
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == typed })
}
