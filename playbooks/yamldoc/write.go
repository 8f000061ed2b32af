package yamldoc

import (
	"bytes"
	"encoding/json"
	"strings"

	"gopkg.in/yaml.v3"

	"tabwire/playbooks/vars"
)

// Inline turns JSON into a node that is written on one line, in the same order and with only the quotes that it needs.
func Inline(document json.RawMessage) (*yaml.Node, error) {
	decoder := json.NewDecoder(bytes.NewReader(document))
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
