package playbooks

import (
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

// parser turns one file into a Playbook, and notes what is wrong with it on the way.
type parser struct {
	*loader

	book *Playbook
	// defined holds the variables that have a value at the step being read.
	defined map[string]bool
	// setEarlier holds those that had one before the step at which the run starts.
	setEarlier map[string]bool
	// needed and accepted index the playbook's Needs and Inputs.
	needed, accepted map[string]bool
}

func newParser(loading *loader, book *Playbook) *parser {
	return &parser{loader: loading, book: book, defined: map[string]bool{}, needed: map[string]bool{}, accepted: map[string]bool{}}
}

func (p *parser) at(node *yaml.Node) yamldoc.Position { return yamldoc.At(p.book.Path, node) }

func (p *parser) file(root *yaml.Node) {
	if root.Kind != yaml.MappingNode {
		p.add(p.at(root), "wrong_type", "put the steps in a list under steps:", "a playbook is a mapping with a steps key")
		return
	}
	if yamldoc.Get(root, "title") != nil && yamldoc.Get(root, "steps") != nil && strings.HasSuffix(p.book.Path, ".json") {
		p.add(p.at(root), "not_a_playbook", "tabwire playbook import "+p.book.Path, "this is a DevTools recording")
		return
	}
	keys := FileKeys()
	if node := yamldoc.Get(root, "version"); node != nil {
		if version, _ := p.literal(findKey(keys, "version"), node).(int); version > Version {
			p.add(p.at(node), "newer_format", "upgrade tabwire", "this is format version %d, and this tabwire reads %d", version, Version)
			return
		}
	}
	// Variables come first wherever they are written, since the other keys may use them.
	if node := yamldoc.Get(root, "vars"); node != nil {
		p.variables(node)
	}
	for key, node := range p.entries(root, "a playbook", keys, isAnchorHolder) {
		p.fileKey(key, node)
	}
	if steps := yamldoc.Get(root, "steps"); steps != nil {
		p.book.Steps = p.steps(steps, "")
	}
	if steps := yamldoc.Get(root, FinallyKey); steps != nil {
		p.book.Finally = p.steps(steps, FinallyKey+".")
	}
}

// SplitTags reads tags as people write them: "@Smoke, slow" is smoke and slow.
func SplitTags(lists []string) []string {
	separates := func(r rune) bool { return r == ',' || r == '@' || unicode.IsSpace(r) }
	return strings.FieldsFunc(strings.ToLower(strings.Join(lists, ",")), separates)
}

// isAnchorHolder reports the keys that are left to the author, as a place for YAML anchors.
func isAnchorHolder(name string) bool { return strings.HasPrefix(name, "x-") }

func (p *parser) fileKey(key *Key, node *yaml.Node) {
	if yamldoc.IsEmpty(node) {
		return
	}
	switch key.Name {
	case "name":
		p.book.Name, _ = p.literal(key, node).(string)
	case "description":
		p.book.Description, _ = p.literal(key, node).(string)
	case "tags":
		tags, _ := p.literal(key, node).([]string)
		p.book.Tags = SplitTags(tags)
	case "auth":
		p.book.Auth, _ = p.literal(key, node).(string)
	case "stop_on_failure":
		p.book.KeepGoing = p.literal(key, node) == false
	case BaseURLVar:
		p.book.BaseURL = new(asTemplate(p.argument(key, node)))
		p.defined[BaseURLVar] = true
		p.accept(BaseURLVar)
	case "origins":
		vars.Leaves(p.argument(key, node), func(leaf any) { p.book.Origins = append(p.book.Origins, asTemplate(leaf)) })
	}
}
