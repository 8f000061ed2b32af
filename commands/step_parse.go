package commands

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/playbooks"
)

// stepInvocation makes a step a command. It goes through the command line's parser, so that both have the same defaults
// and checks. A value is always joined to its flag or put after --, and so can never be a flag itself.
func stepInvocation(verb *Verb, values playbooks.Values) (Invocation, error) {
	call := Invocation{Verb: verb, Command: verb.New()}
	values, err := inCommandSpelling(verb, values)
	if err != nil {
		return call, err
	}
	parser, err := grammar(call.Command, &call.Options)
	if err != nil {
		return call, err
	}
	var flags, arguments, skipped []string
	for _, field := range stepFields(parser.Model, verb) {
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
	if _, err := parser.Parse(flags); err != nil {
		return call, usageError(err, verb)
	}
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
	case verb.Name == "fetch" && values["auth"] == "browser-session":
		values["auth"] = "browser"
	case verb.Name == "pause" && values["wait"] == nil:
		values["wait"] = true
	}
	return values, nil
}
