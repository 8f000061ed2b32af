package yamldoc

import (
	"encoding/json"
	"iter"
	"strings"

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

// Inline turns JSON into a node that is written on one line, in the same order and with only the quotes that it needs.
func Inline(document json.RawMessage) (*yaml.Node, error) {
	decoder := json.NewDecoder(strings.NewReader(string(document)))
	decoder.UseNumber()
	return inline(decoder)
}

func inline(decoder *json.Decoder) (*yaml.Node, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	if text, ok := token.(string); ok {
		return String(text), nil
	}
	if _, opens := token.(json.Delim); !opens {
		return &yaml.Node{Kind: yaml.ScalarNode, Value: vars.JSON(token)}, nil
	}
	node := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	if token == json.Delim('{') {
		node.Kind = yaml.MappingNode
	}
	for decoder.More() {
		child, err := inline(decoder)
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, child)
	}
	_, err = decoder.Token()
	return node, err
}

// String makes a node that is written on one line and reads back as exactly this text.
func String(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if vars.IsNumber(text) || text == "<<" || strings.ContainsAny(text, "\n\u0085\u2028\u2029") {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
