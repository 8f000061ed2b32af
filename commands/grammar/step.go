package grammar

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/alecthomas/kong"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks"
)

// Steps makes a playbook's steps into commands. It is for one goroutine.
type Steps struct {
	table   verb.Table
	parsers map[string]*stepParser
}

// NewSteps builds each verb's grammar when a step first needs it.
func NewSteps(table verb.Table) *Steps {
	return &Steps{table: table, parsers: map[string]*stepParser{}}
}

// Parse takes a step's values for a verb that the Catalog has described.
func (s *Steps) Parse(name string, values playbooks.Values) (verb.Invocation, error) {
	if s.parsers[name] == nil {
		parser, err := newStepParser(s.table.Lookup(name))
		if err != nil {
			return verb.Invocation{}, err
		}
		s.parsers[name] = parser
	}
	return s.parsers[name].parse(values)
}

// stepParser makes a verb's steps into commands. It goes through the command line's grammar, so that both have the
// same defaults and checks, and builds that once, since building it costs more than all else in a step.
type stepParser struct {
	verb    *verb.Verb
	parser  *kong.Kong
	fields  []*kong.Value
	command verb.Command // these two are what the parser fills
	options verb.Options
}

func newStepParser(row *verb.Verb) (p *stepParser, err error) {
	p = &stepParser{verb: row, command: row.New()}
	if p.parser, err = newParser(p.command, &p.options); err != nil {
		return nil, err
	}
	p.fields = stepFields(p.parser.Model, row)
	return p, nil
}

// parse joins each value to its flag or puts it after --, so that none can be a flag itself.
func (p *stepParser) parse(values playbooks.Values) (verb.Invocation, error) {
	values, err := inCommandSpelling(p.verb, values)
	if err != nil {
		return verb.Invocation{}, err
	}
	var flags, arguments, skipped []string
	for _, field := range p.fields {
		field.Set = false // Kong resets a value before each parse, but not this.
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
	if _, err := p.parser.Parse(flags); err != nil {
		return verb.Invocation{}, usageError(err, p.verb)
	}
	call := verb.Invocation{Verb: p.verb, Command: p.verb.New(), Options: p.options}
	reflect.ValueOf(call.Command).Elem().Set(reflect.ValueOf(p.command).Elem())
	return call, nil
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

// inCommandSpelling undoes addStepSpellings, and makes pause block.
func inCommandSpelling(row *verb.Verb, values playbooks.Values) (playbooks.Values, error) {
	values = maps.Clone(values)
	switch {
	case row.Name == "wait" && values["ms"] != nil:
		if len(values) > 1 {
			return nil, fault.Usage("conflicting_keys", "wait takes ms or a condition, not both").WithHint("give the time as timeout")
		}
		values["selector"] = values["ms"]
	case row.Name == "pause" && values["wait"] == nil:
		values["wait"] = true
	}
	return values, nil
}
