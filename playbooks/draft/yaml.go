package draft

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

const stepsAtOnce = 20

// YAML returns the playbook's file.
func (p *Playbook) YAML() ([]byte, error) {
	var build builder
	root := build.mapping(withoutEmpty(
		Key{"version", playbooks.Version},
		Key{"name", Raw(p.Name)},
		Key{"description", Raw(p.Description)},
		Key{"base_url", p.BaseURL},
	))
	if len(p.Origins) > 0 {
		root.Content = append(root.Content, yamldoc.String("origins"), build.node(p.Origins))
	}
	if len(p.Vars) > 0 {
		declared := &yaml.Node{Kind: yaml.MappingNode}
		for _, variable := range p.Vars {
			declared.Content = append(declared.Content, yamldoc.String(variable.Name), build.variable(variable))
		}
		root.Content = append(root.Content, yamldoc.String("vars"), declared)
	}
	text := build.encode(root)
	// The encoder holds some kilobytes for each step until its document ends, so it gets a few at a time.
	key := "steps:\n"
	for steps := range slices.Chunk(p.Steps, stepsAtOnce) {
		if list := build.steps(steps); len(list.Content) > 0 {
			part := build.encode(&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{yamldoc.String("steps"), list}})
			_, items, _ := bytes.Cut(part, []byte("\n"))
			text, key = append(append(text, key...), items...), ""
		}
	}
	if key != "" {
		text = append(text, "steps: []\n"...)
	}
	return append(text, build.comment...), build.err
}

// Save writes a playbook's file. It replaces one only when told to.
func Save(path string, text []byte, overwrite bool) error {
	if err := MaySave(path, overwrite); err != nil {
		return err
	}
	return home.Write(path, text)
}

// MaySave fails where Save would refuse.
func MaySave(path string, overwrite bool) error {
	if _, err := os.Lstat(path); err == nil && !overwrite {
		return fault.New("file_exists", "%s already exists", path).WithHint("choose another --out, or add --force to replace it")
	}
	return nil
}

// builder makes nodes, and keeps the first error.
type builder struct {
	err     error
	comment string // what has followed the last step
}

func (b *builder) encode(node *yaml.Node) []byte {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if b.err == nil {
		b.err = errors.Join(encoder.Encode(node), encoder.Close())
	}
	return out.Bytes()
}

func (b *builder) steps(steps []Step) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, step := range steps {
		if step.Comment != "" {
			b.comment += "# " + quote.Line(step.Comment) + "\n"
		}
		if step.Action != "" {
			node := b.mapping(append([]Key{{"action", step.Action}}, step.Keys...))
			node.HeadComment, b.comment = strings.TrimSuffix(b.comment, "\n"), ""
			list.Content = append(list.Content, node)
		}
	}
	return list
}

func (b *builder) variable(variable Var) *yaml.Node {
	if variable.Default != "" && variable.Description == "" && !variable.Secret {
		return yamldoc.String(variable.Default)
	}
	node := b.mapping(withoutEmpty(
		Key{"default", Raw(variable.Default)},
		Key{"required", variable.Default == ""},
		Key{"secret", variable.Secret},
		Key{"description", Raw(variable.Description)},
	))
	node.Style = yaml.FlowStyle
	return node
}

func (b *builder) mapping(keys []Key) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode}
	for _, key := range keys {
		node.Content = append(node.Content, yamldoc.String(key.Name), b.node(key.Value))
	}
	return node
}

func (b *builder) node(value any) *yaml.Node {
	switch value := value.(type) {
	case string:
		return b.node(Raw(vars.Escape(value)))
	case Raw:
		node := yamldoc.String(string(value))
		if isParagraph(string(value)) {
			node.Style = yaml.LiteralStyle
		}
		return node
	case []string:
		list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for _, item := range value {
			list.Content = append(list.Content, yamldoc.String(vars.Escape(item)))
		}
		return list
	}
	document, err := json.Marshal(value)
	var node *yaml.Node
	if err == nil {
		node, err = yamldoc.Inline(document)
	}
	if b.err == nil {
		b.err = err
	}
	return node
}

// isParagraph reports the text that reads better as a block of lines, and survives being written as one.
func isParagraph(text string) bool {
	return strings.Contains(text, "\n") && strings.TrimSpace(text) == strings.TrimSuffix(text, "\n") &&
		strings.TrimSpace(text) != "" && quote.Block(text) == text
}

func withoutEmpty(keys ...Key) (kept []Key) {
	for _, key := range keys {
		if key.Value != "" && key.Value != Raw("") && key.Value != false {
			kept = append(kept, key)
		}
	}
	return kept
}
