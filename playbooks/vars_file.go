package playbooks

import (
	"encoding/json"
	"slices"

	"gopkg.in/yaml.v3"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
	"tabwire/playbooks/dotenv"
	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

// VarsFile is a YAML or JSON mapping, or a .env file. Several playbooks may share it. The zero value is an empty one.
type VarsFile struct {
	path    string
	entries []varsEntry
}

type varsEntry struct {
	key, value *yaml.Node
	refers     bool // as in dotenv.Entry
}

// ReadVars goes by the content, since the file may be a pipe.
func ReadVars(path string) (VarsFile, error) {
	text, err := textfile.Read(path, yamldoc.MaxBytes)
	var root *yaml.Node
	switch {
	case err != nil:
	case json.Valid(text):
		root, err = yamldoc.ParseJSON(path, text)
	case dotenv.Is(string(text)):
		return parseDotenv(path, string(text))
	default:
		root, err = yamldoc.Parse(path, text)
	}
	if err != nil {
		return VarsFile{}, err
	}
	if root.Kind != yaml.MappingNode {
		return VarsFile{}, fault.New("wrong_type", "%s: a variables file is a YAML or JSON mapping, or has lines of NAME=value", yamldoc.At(path, root)).
			WithHint("write a line such as item: Blue mug for each variable; for rows, use --each")
	}
	file := VarsFile{path: path}
	for key, value := range yamldoc.Entries(root) {
		file.entries = append(file.entries, varsEntry{key: key, value: value})
	}
	return file, nil
}

func parseDotenv(path, text string) (VarsFile, error) {
	entries, err := dotenv.Parse(path, text)
	file := VarsFile{path: path}
	for _, entry := range entries {
		node := func(text string) *yaml.Node {
			return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: text, Line: entry.Line, Column: 1}
		}
		file.entries = append(file.entries, varsEntry{node(entry.Name), node(entry.Value), entry.Refers})
	}
	return file, err
}

// For returns the variables that the file gives to a playbook.
func (f VarsFile) For(book *Playbook) (Given, error) {
	given := Given{}
	for _, entry := range f.entries {
		name, at := book.inputFor(entry.key.Value), yamldoc.At(f.path, entry.key)
		switch _, twice := given[name]; {
		case name == "":
		case entry.refers:
			return nil, fault.New("wrong_type", "%s:%d: %s refers to another variable, which is not filled in", f.path, at.Line, entry.key.Value).
				WithHint("write the value out; for a $ that is meant as it is, put single quotes around the value")
		case twice:
			return nil, fault.New("conflicting_keys", "%s: %s is given twice", at, name).WithHint("remove one of them")
		case yamldoc.IsEmpty(entry.value):
			return nil, fault.New("wrong_type", "%s: %s has no value", at, name).WithHint(emptyHint)
		default:
			given[name] = yamldoc.Value(entry.value)
		}
	}
	return given, nil
}

// Unused lists the names that stand for no variable of any of the playbooks.
func (f VarsFile) Unused(books ...*Playbook) (names []string) {
	for _, entry := range f.entries {
		if !slices.ContainsFunc(books, func(book *Playbook) bool { return book.inputFor(entry.key.Value) != "" }) {
			names = append(names, entry.key.Value)
		}
	}
	return names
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
