package yamldoc

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"tabwire/playbooks/vars"
)

// ParseJSON is Parse for valid JSON, of which YAML refuses some: \/, surrogate pairs, long keys and tabs.
func ParseJSON(file string, text []byte) (*yaml.Node, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	document, at, counted := &yaml.Node{}, Position{file, 1, 1}, 0
	open := []*yaml.Node{document}
	for nodes := 0; len(open) > 1 || len(document.Content) == 0; nodes++ {
		start := len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], ",: \t\r\n"))
		at, counted = at.after(text[counted:start]), start
		token, err := decoder.Token()
		switch {
		case err != nil:
			return nil, invalid(at, "this is not valid JSON")
		case nodes > maxNodes:
			return nil, tooMany(file)
		case token == json.Delim('}') || token == json.Delim(']'):
			open = open[:len(open)-1]
			continue
		}
		node, parent := nodeOf(token), open[len(open)-1]
		node.Line, node.Column, parent.Content = at.Line, at.Column, append(parent.Content, node)
		if node.Kind != yaml.ScalarNode {
			open = append(open, node)
		}
	}
	checks := resolver{file: file, sizes: map[*yaml.Node]size{}}
	_, err := checks.resolve(document.Content[0], 1)
	return document.Content[0], err
}

func nodeOf(token json.Token) *yaml.Node {
	switch token {
	case json.Delim('{'):
		return &yaml.Node{Kind: yaml.MappingNode}
	case json.Delim('['):
		return &yaml.Node{Kind: yaml.SequenceNode}
	}
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: vars.Text(token)}
	if _, isString := token.(string); isString {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

func (p Position) after(text []byte) Position {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p.Line, p.Column, text = p.Line+bytes.Count(text, []byte("\n")), 1, text[last+1:]
	}
	p.Column += utf8.RuneCount(text)
	return p
}
