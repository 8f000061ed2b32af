package commands

import (
	"fmt"
	"maps"
	"slices"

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
		words := wordsOf(values[keyName(field)])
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

func wordsOf(value any) []string {
	switch value := value.(type) {
	case nil:
		return nil
	case []string:
		return value
	}
	return []string{fmt.Sprint(value)}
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
