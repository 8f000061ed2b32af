package playbooks

import (
	"strings"

	"gopkg.in/yaml.v3"

	"tabwire/playbooks/vars"
)

func (p *parser) condition(node *yaml.Node) *Condition {
	if !p.checkQuoted(node) {
		return nil
	}
	if node.Kind == yaml.MappingNode && p.grammar(assertAction) != nil {
		return p.pageCondition(node)
	}
	text, negated := strings.CutPrefix(node.Value, "not ")
	ref, ok := bareRef(text)
	if !ok || node.Tag == "!!bool" {
		p.add(p.at(node), "wrong_type", `write name, not name, {selector: "#id"} or {js: "vars.n > 1"}`, "a condition is %s", Predicate)
		return nil
	}
	p.use(ref.Name, node)
	return &Condition{Negated: negated, Var: ref}
}

func (p *parser) pageCondition(mapping *yaml.Node) *Condition {
	verb, before := p.grammar(assertAction).verb, len(p.list)
	condition := &Condition{Check: &Step{At: p.at(mapping), Action: assertAction, Verb: verb}}
	for key, node := range p.entries(mapping, "a condition", ConditionKeys(verb), nil) {
		if key.Name == "not" {
			condition.Negated = p.literal(key, node) == true
		} else {
			condition.Check.Args = append(condition.Check.Args, Arg{key, p.argument(key, node)})
		}
	}
	if len(p.list) == before {
		p.checkVerb(condition.Check)
	}
	return condition
}

// bareRef reads a reference with or without its braces.
func bareRef(text string) (vars.Ref, bool) {
	text = strings.TrimSpace(text)
	if ref, whole := vars.Parse(text).Whole(); whole {
		return ref, true
	}
	return vars.ParseRef(text)
}
