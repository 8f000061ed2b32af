package yamldoc

import (
	"encoding/json"
	"iter"

	"gopkg.in/yaml.v3"

	"tabwire/playbooks/vars"
)

// Entries yields the keys and values of a mapping, in order.
func Entries(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
			if !yield(mapping.Content[i], mapping.Content[i+1]) {
				return
			}
		}
	}
}

// Get returns the value of a mapping's key, or nil.
func Get(mapping *yaml.Node, name string) *yaml.Node {
	for key, value := range Entries(mapping) {
		if key.Value == name {
			return value
		}
	}
	return nil
}

// IsEmpty reports whether nothing at all was written, as after "key:".
func IsEmpty(node *yaml.Node) bool { return node.Tag == "!!null" && node.Value == "" }

// Value converts a node to a variable's value. A scalar has a type only if that leaves its spelling alone,
// so 12 is a number while 007, 1.10, no and 2027-01-02 are text.
func Value(node *yaml.Node) any {
	return Convert(node, func(scalar *yaml.Node) any {
		value := Scalar(scalar)
		if _, number := value.(json.Number); number && !vars.IsExactNumber(scalar.Value) {
			return scalar.Value
		}
		return value
	})
}

// Scalar gives a scalar the type that its spelling has in JSON, and else leaves it text.
func Scalar(node *yaml.Node) any {
	switch text := node.Value; {
	case node.Style != 0:
	case text == "true" || text == "false":
		return text == "true"
	case text == "null":
		return nil
	case vars.IsNumber(text):
		return json.Number(text)
	}
	return node.Value
}

// Convert builds lists and mappings around what leaf makes of each scalar.
func Convert(node *yaml.Node, leaf func(scalar *yaml.Node) any) any {
	switch node.Kind {
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			list[i] = Convert(item, leaf)
		}
		return list
	case yaml.MappingNode:
		mapping := make(map[string]any, len(node.Content)/2)
		for key, value := range Entries(node) {
			mapping[key.Value] = Convert(value, leaf)
		}
		return mapping
	default:
		return leaf(node)
	}
}
