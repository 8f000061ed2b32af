package playbooks

import (
	"slices"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"

	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

func (p *parser) variables(mapping *yaml.Node) {
	if mapping.Kind != yaml.MappingNode && !yamldoc.IsEmpty(mapping) {
		p.add(p.at(mapping), "wrong_type", "write a line such as item: Blue mug for each", "vars must be a mapping")
	}
	for name, node := range yamldoc.Entries(mapping) {
		variable := Var{Name: p.name(name), At: p.at(name)}
		switch {
		case yamldoc.IsEmpty(node):
			variable.Required = true
		case isDeclaration(node):
			p.declaration(&variable, node)
		default:
			variable.Default = yamldoc.Value(node)
		}
		if variable.Required {
			p.book.Needs = append(p.book.Needs, Need{Name: variable.Name, At: variable.At, Declared: true})
		}
		p.defined[variable.Name] = true
		p.book.Vars = append(p.book.Vars, variable)
		p.accept(variable.Name)
	}
}

// isDeclaration tells {required: true} from a default that is a mapping. A misspelt declaration counts, to be reported.
func isDeclaration(node *yaml.Node) bool {
	const typo = 2
	keys, allClose := VarKeys(), len(node.Content) > 0
	for name := range yamldoc.Entries(node) {
		if name.Value != "description" && findKey(keys, name.Value) != nil {
			return true
		}
		allClose = allClose && slices.ContainsFunc(keys, func(key Key) bool {
			return len(name.Value) <= len(key.Name)+typo && levenshtein.ComputeDistance(name.Value, key.Name) <= typo
		})
	}
	return allClose && node.Kind == yaml.MappingNode
}

func (p *parser) declaration(variable *Var, mapping *yaml.Node) {
	fields := Values{}
	for key, node := range p.entries(mapping, "a variable", VarKeys(), nil) {
		fields[key.Name] = p.literal(key, node)
	}
	variable.Description, variable.SecretRef = fields.Text("description"), fields.Text("secret_ref")
	variable.Secret = fields["secret"] == true || variable.SecretRef != ""
	value, hasDefault := fields["default"]
	switch {
	case hasDefault && variable.SecretRef != "":
		p.add(variable.At, "conflicting_keys", "remove one of them", "%s has both a default and a secret_ref", variable.Name)
	case hasDefault:
		variable.Default = value
	case variable.SecretRef != "":
		p.reference(variable.SecretRef, yamldoc.Get(mapping, "secret_ref"))
	case fields["required"] == false:
		variable.Default = ""
	default:
		variable.Required = true
	}
}

func (p *parser) name(node *yaml.Node) string {
	if !vars.IsName(node.Value) {
		p.add(p.at(node), "bad_name", "use letters, digits, _ and -, with no braces", "%q cannot name a variable", node.Value)
	}
	return node.Value
}

// use notes that a variable is read. One that nothing has set by now must come from the caller.
func (p *parser) use(name string, node *yaml.Node) {
	if !p.defined[name] && !p.needed[name] {
		p.needed[name] = true
		p.book.Needs = append(p.book.Needs, Need{Name: name, At: p.at(node), SetEarlier: p.setEarlier[name]})
		p.accept(name)
	}
}

func (p *parser) accept(name string) {
	if !p.accepted[name] {
		p.accepted[name] = true
		p.book.Inputs = append(p.book.Inputs, name)
	}
}

// markSecret makes a variable secret from the start because a step uses it as one, whether or not it was declared so.
func (p *parser) markSecret(ref vars.Ref) {
	declared := slices.IndexFunc(p.book.Vars, func(variable Var) bool { return variable.Name == ref.Name })
	switch {
	case len(ref.Keys) > 0: // Masking all of a mapping for one of its values would hide too much.
	case declared >= 0:
		p.book.Vars[declared].Secret = true
	case p.needed[ref.Name]:
		p.book.Vars = append(p.book.Vars, Var{Name: ref.Name, Required: true, Secret: true})
	}
}
