package playbooks

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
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
		if !p.accepts(name) {
			return nil, fault.New("unknown_variable", "%s has no variable %s", p.Name, name).
				WithHint("%s", didYouMean(name, p.Inputs, "tabwire playbook show "+p.Path))
		}
		given[name] = value
	}
	return given, nil
}

// ReadVars reads a YAML or JSON mapping. Several playbooks may share the file, so other names in it are only returned.
func (p *Playbook) ReadVars(path string) (given Given, unused []string, err error) {
	text, err := textfile.Read(path, yamldoc.MaxBytes)
	if err != nil {
		return nil, nil, err
	}
	root, err := yamldoc.Parse(path, text)
	if err != nil {
		return nil, nil, err
	}
	if root.Kind != yaml.MappingNode {
		return nil, nil, fault.New("wrong_type", "%s: a variables file is a YAML or JSON mapping", yamldoc.At(path, root)).
			WithHint("write a line such as item: Blue mug for each variable; for rows, use --each")
	}
	given = Given{}
	for key, node := range yamldoc.Entries(root) {
		name := vars.Match(key.Value, p.Inputs)
		if _, twice := given[name]; twice {
			return nil, nil, fault.New("conflicting_keys", "%s: %s is given twice", yamldoc.At(path, key), name).WithHint("remove one of them")
		}
		switch {
		case name == "":
			unused = append(unused, key.Value)
		case yamldoc.IsEmpty(node):
			return nil, nil, fault.New("wrong_type", "%s: %s has no value", yamldoc.At(path, key), name).WithHint(emptyHint)
		default:
			given[name] = yamldoc.Value(node)
		}
	}
	return given, unused, nil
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

func (p *Playbook) accepts(name string) bool {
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
