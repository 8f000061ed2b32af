package commands

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tabwire/internal/fault"
	"tabwire/playbooks"
)

// stepParser makes a verb's steps into commands. It goes through the command line's grammar, so that both have the
// same defaults and checks, and builds that once, since building it costs more than all else in a step.
type stepParser struct {
	verb    *Verb
	parser  *kong.Kong
	fields  []*kong.Value
	command Command // these two are what the parser fills
	options Options
}

func newStepParser(verb *Verb) (p *stepParser, err error) {
	p = &stepParser{verb: verb, command: verb.New()}
	if p.parser, err = grammar(p.command, &p.options); err != nil {
		return nil, err
	}
	p.fields = stepFields(p.parser.Model, verb)
	return p, nil
}

// parse joins each value to its flag or puts it after --, so that none can be a flag itself.
func (p *stepParser) parse(values playbooks.Values) (Invocation, error) {
	values, err := inCommandSpelling(p.verb, values)
	if err != nil {
		return Invocation{}, err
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
		return Invocation{}, usageError(err, p.verb)
	}
	call := Invocation{Verb: p.verb, Command: p.verb.New(), Options: p.options}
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
		return []string{stepScheme + key}
	default:
		return []string{fmt.Sprint(value)}
	}
}

// stepScheme stands in for a secret that a variable holds, so that no value is ever read as a reference.
const stepScheme = "step://"

// Secret returns the secret that a variable gave in place of a reference. The step may be nil.
func (s *Step) Secret(ref string) (value string, given bool) {
	key, standsIn := strings.CutPrefix(ref, stepScheme)
	if s == nil || !standsIn {
		return "", false
	}
	held, given := s.Values[key].(playbooks.Secret)
	return string(held), given
}

// inCommandSpelling undoes addStepSpellings, and makes pause block.
func inCommandSpelling(verb *Verb, values playbooks.Values) (playbooks.Values, error) {
	values = maps.Clone(values)
	switch {
	case verb.Name == "wait" && values["ms"] != nil:
		if len(values) > 1 {
			return nil, fault.Usage("conflicting_keys", "wait takes ms or a condition, not both").WithHint("give the time as timeout")
		}
		values["selector"] = values["ms"]
	case verb.Name == "pause" && values["wait"] == nil:
		values["wait"] = true
	}
	return values, nil
}
