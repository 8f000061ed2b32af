package playbooks

import (
	"encoding/json"

	"gopkg.in/yaml.v3"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
	"tabwire/playbooks/dotenv"
	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

// ReadVars reads a YAML or JSON mapping, or a .env file. Several playbooks may share the file, so other names in it
// are only returned.
func (p *Playbook) ReadVars(path string) (given Given, unused []string, err error) {
	root, err := p.parseVars(path)
	if err != nil {
		return nil, nil, err
	}
	if root.Kind != yaml.MappingNode {
		return nil, nil, fault.New("wrong_type", "%s: a variables file is a YAML or JSON mapping, or has lines of NAME=value", yamldoc.At(path, root)).
			WithHint("write a line such as item: Blue mug for each variable; for rows, use --each")
	}
	given = Given{}
	for key, node := range yamldoc.Entries(root) {
		name := p.inputFor(key.Value)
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

// inputFor gives the variable that a key stands for, or "". SHOP_PASSWORD stands for one from env://SHOP_PASSWORD.
func (p *Playbook) inputFor(key string) string {
	for _, variable := range p.Vars {
		if variable.SecretRef == "env://"+key {
			return variable.Name
		}
	}
	return vars.Match(key, p.Inputs)
}

// parseVars goes by the content, since the file may be a pipe.
func (p *Playbook) parseVars(path string) (*yaml.Node, error) {
	text, err := textfile.Read(path, yamldoc.MaxBytes)
	switch {
	case err != nil:
		return nil, err
	case json.Valid(text):
		return yamldoc.ParseJSON(path, text)
	case !dotenv.Is(string(text)):
		return yamldoc.Parse(path, text)
	}
	entries, err := dotenv.Parse(path, string(text))
	mapping := &yaml.Node{Kind: yaml.MappingNode}
	for _, entry := range entries {
		if entry.Refers && p.inputFor(entry.Name) != "" {
			return nil, fault.New("wrong_type", "%s:%d: %s refers to another variable, which is not filled in", path, entry.Line, entry.Name).
				WithHint("write the value out; for a $ that is meant as it is, put single quotes around the value")
		}
		for _, text := range []string{entry.Name, entry.Value} {
			mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: text, Line: entry.Line, Column: 1})
		}
	}
	return mapping, err
}
