package playbooks

import (
	"gopkg.in/yaml.v3"

	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

// control reads what is particular to the engine's own actions, and follows the variables that they define.
func (p *parser) control(step *Step, mapping *yaml.Node) {
	variable := step.Args.Text("var")
	switch step.Verb.Name {
	case ForEach:
		outer := p.defined[variable]
		p.defined[variable] = true
		step.Steps = p.steps(yamldoc.Get(mapping, "steps"), step.Number+".")
		p.defined[variable] = outer
	case Repeat, Group:
		step.Steps = p.steps(yamldoc.Get(mapping, "steps"), step.Number+".")
		if until := yamldoc.Get(mapping, "until"); until != nil {
			step.Until = p.condition(until)
		}
	case Set:
		hasValue, several := yamldoc.Get(mapping, "value") != nil, yamldoc.Get(mapping, "vars") != nil
		if (variable != "") != hasValue || hasValue == several {
			p.add(step.At, "missing_key", "write var: NAME and value: VALUE", "set needs either var and value, or vars")
		}
		p.defined[variable] = true
		for name := range p.givenVars(mapping) {
			p.defined[name] = true
		}
	case Ask:
		if variable == "" && step.Output == "" {
			p.add(step.At, "missing_key", "add output: NAME", "ask needs a variable for the answer")
		}
		p.defined[variable] = true
	case Invoke:
		p.invoke(step, mapping)
	}
}

func (p *parser) items(key *Key, node *yaml.Node) any {
	if node.Kind == yaml.SequenceNode {
		return p.argument(key, node)
	}
	ref, ok := bareRef(node.Value)
	if ok {
		p.use(ref.Name, node)
	} else if p.checkQuoted(node) {
		p.add(p.at(node), "wrong_type", `write [a, b], a variable's name, or "{found[orders]}"`, "items must be a list or name one")
	}
	return vars.Template{Literals: []string{"", ""}, Refs: []vars.Ref{ref}}
}

// givenVars returns the names under a step's vars key.
func (p *parser) givenVars(step *yaml.Node) map[string]*yaml.Node {
	names, mapping := map[string]*yaml.Node{}, yamldoc.Get(step, "vars")
	if mapping == nil {
		return names
	}
	if mapping.Kind != yaml.MappingNode {
		p.add(p.at(mapping), "wrong_type", "write vars: {name: value}", "vars must be a mapping")
	}
	for name := range yamldoc.Entries(mapping) {
		names[p.name(name)] = name
	}
	return names
}

func (p *parser) invoke(step *Step, mapping *yaml.Node) {
	given := p.givenVars(mapping)
	if step.Invokes = p.link(yamldoc.Get(mapping, "playbook")); step.Invokes == nil {
		return
	}
	for name, node := range given {
		if !step.Invokes.Accepts(name) {
			hint := didYouMean(name, step.Invokes.Inputs, "tabwire playbook show "+step.Args.Text("playbook"))
			p.add(p.at(node), "unknown_variable", hint, "%s has no variable %s", step.Invokes.Name, name)
		}
	}
	passed, _ := step.Args.Get("vars").(map[string]any)
	for _, variable := range step.Invokes.Vars {
		if ref, whole := asTemplate(passed[variable.Name]).Whole(); whole && variable.Secret {
			p.markSecret(ref)
		}
	}
	for _, need := range step.Invokes.Needs {
		if given[need.Name] == nil {
			p.add(step.At, "missing_variable", "add vars: {"+need.Name+": ...} to this step",
				"%s needs the variable %s (%s)", step.Invokes.Name, need.Name, need.At)
		}
	}
}

// login links on_auth_required. That playbook gets the variables of this one that it has names for.
func (p *parser) login(step *Step, node *yaml.Node) {
	if step.Login = p.link(node); step.Login == nil {
		return
	}
	for _, need := range step.Login.Needs {
		p.use(need.Name, node)
	}
	for _, name := range step.Login.Inputs {
		p.accept(name)
	}
	for _, variable := range step.Login.Vars {
		if variable.Secret {
			p.markSecret(vars.Ref{Name: variable.Name})
		}
	}
}
