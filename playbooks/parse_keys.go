package playbooks

import (
	"iter"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"tabwire/internal/secret"
	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

const (
	schemaHint = "tabwire playbook schema    # every key and its type"
	emptyHint  = `put quotes around a value that starts with #; write "" for no text`
)

// entries yields the known keys of a mapping, and reports those that are unknown, doubled or missing.
func (p *parser) entries(mapping *yaml.Node, owner string, keys []Key, skip func(string) bool) iter.Seq2[*Key, *yaml.Node] {
	return func(yield func(*Key, *yaml.Node) bool) {
		var seen []*Key
		misspelt := false
		for name, node := range yamldoc.Entries(mapping) {
			switch key := findKey(keys, name.Value); {
			case p.full():
				return
			case skip != nil && skip(name.Value):
			case key == nil:
				misspelt = true
				p.add(p.at(name), "unknown_key", oneOf(name.Value, keyNames(keys)), "%s has no key %q", owner, name.Value)
			case slices.Contains(seen, key):
				p.add(p.at(name), "conflicting_keys", "remove one of them", "%s is given twice, under two names", key.Name)
			default:
				seen = append(seen, key)
				if !yield(key, node) {
					return
				}
			}
		}
		for i := range keys {
			if keys[i].Required && !misspelt && !slices.Contains(seen, &keys[i]) {
				p.add(p.at(mapping), "missing_key", "add "+keys[i].Name+": "+keys[i].Help, "%s needs the key %s", owner, keys[i].Name)
			}
		}
	}
}

// literal reads a value that is never substituted. It returns nil after a problem.
func (p *parser) literal(key *Key, node *yaml.Node) any {
	value, err := key.Convert(yamldoc.Value(node))
	if err != nil {
		p.add(p.at(node), "wrong_type", schemaHint, "%v", err)
	}
	return value
}

// argument reads a value that may hold placeholders, and checks as much of it as is known before the run.
func (p *parser) argument(key *Key, node *yaml.Node) any {
	if !p.checkQuoted(node) {
		return ""
	}
	if yamldoc.IsEmpty(node) {
		p.add(p.at(node), "wrong_type", emptyHint, "%s has no value", key.Name)
		return ""
	}
	if key.Syntax == vars.Script {
		return p.script(key, node)
	}
	open := false
	tree := yamldoc.Convert(node, func(scalar *yaml.Node) any {
		value := yamldoc.Scalar(scalar)
		if key.Type == Any {
			value = yamldoc.Value(scalar)
		}
		if !strings.Contains(scalar.Value, "{") {
			return value
		}
		template := vars.Parse(scalar.Value)
		if len(template.Refs) == 0 {
			return template.Literals[0]
		}
		open = true
		for _, ref := range template.Refs {
			p.use(ref.Name, scalar)
		}
		return template
	})
	switch ref, whole := asTemplate(tree).Whole(); {
	case key.Syntax != vars.SecretRef:
	case key.List && open:
		p.add(p.at(node), "bad_secret_ref", "give a secret variable to the plain key instead", "%s takes references, which cannot hold a variable", key.Name)
	case whole:
		p.markSecret(ref)
	case !key.List:
		p.reference(node.Value, node)
	}
	if !open || (node.Kind != yaml.ScalarNode && !key.List) {
		p.literal(key, node)
	}
	return tree
}

// checkQuoted catches value: {name}, which YAML reads as a mapping.
func (p *parser) checkQuoted(node *yaml.Node) bool {
	if node.Kind == yaml.MappingNode && node.Style == yaml.FlowStyle && len(node.Content) == 2 && yamldoc.IsEmpty(node.Content[1]) {
		p.add(p.at(node), "wrong_type", `write "{`+node.Content[0].Value+`}"`, "a placeholder that starts a value needs quotes")
		return false
	}
	return !slices.ContainsFunc(node.Content, func(child *yaml.Node) bool { return !p.checkQuoted(child) })
}

func (p *parser) script(key *Key, node *yaml.Node) any {
	for _, name := range vars.NamedIn(node.Value) {
		if !p.defined[name] {
			p.accept(name)
		}
	}
	p.literal(key, node)
	return yamldoc.Value(node)
}

// reference checks the form of a secret reference without showing it, as it may be the secret itself.
func (p *parser) reference(text string, node *yaml.Node) {
	if secret.Check(text) != nil || len(vars.Parse(text).Refs) > 0 {
		p.add(p.at(node), "bad_secret_ref", "write one such as env://NAME, with no variable in it", "this is not a secret reference")
	}
}
