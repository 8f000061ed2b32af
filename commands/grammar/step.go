package grammar

import (
	"fmt"
	"maps"
	"slices"

	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Step takes a step's values for a verb that the Catalog has described.
func (p *Parser) Step(name string, values playbooks.Values) (verb.Invocation, error) {
	grammar, err := p.grammar(p.table.Lookup(name), true)
	if err != nil {
		return verb.Invocation{}, err
	}
	return grammar.parseStep(values)
}

// parseStep joins each value to its flag or puts it after --, so that none can be a flag itself.
func (g *verbGrammar) parseStep(values playbooks.Values) (verb.Invocation, error) {
	if convert := g.verb.Step.Convert; convert != nil {
		values = maps.Clone(values)
		if err := convert(values); err != nil {
			return verb.Invocation{}, err
		}
	}
	var flags, arguments, skipped []string
	for _, field := range g.fields {
		words := wordsOf(keyName(field), values)
		switch {
		case field.Flag != nil:
			for _, word := range words {
				flags = append(flags, "--"+field.Name+"="+word)
			}
		case words == nil:
			skipped = append(skipped, field.Default)
		default:
			arguments, skipped = slices.Concat(arguments, skipped, words), nil
		}
	}
	if len(arguments) > 0 {
		flags = slices.Concat(flags, []string{"--"}, arguments)
	}
	return g.parse(flags)
}

func wordsOf(key string, values playbooks.Values) []string {
	switch value := values[key].(type) {
	case nil:
		return nil
	case []string:
		return value
	case playbooks.Secret:
		return []string{verb.StepScheme + key}
	default:
		return []string{fmt.Sprint(value)}
	}
}
