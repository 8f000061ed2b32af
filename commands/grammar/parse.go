// Package grammar makes a command line's words, or a playbook step's values, into an Invocation. Both go through
// the verb's tagged struct, so they have the same defaults and checks.
package grammar

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks/record"
)

// Parse reads a command's words. outer are the options of whatever runs it. On an error, the options still say
// whether JSON was asked for.
func Parse(table verb.Table, words []string, outer verb.Options) (verb.Invocation, error) {
	flagsEnd := slices.Index(append(slices.Clip(words), "--"), "--")
	asked := func(flags ...string) bool {
		return slices.ContainsFunc(words[:flagsEnd], func(word string) bool { return slices.Contains(flags, word) })
	}
	call := verb.Invocation{Options: verb.Options{JSON: outer.JSON || asked("--json")}}
	name, rest := TakeVerb(table, words)
	switch {
	case name == "" && asked("--version"):
		name, rest = "version", nil
	case name == "" || asked("--help", "-h"):
		name, rest = "help", strings.Fields(name)
	}
	if call.Verb = table.Lookup(name); call.Verb == nil {
		return call, UnknownVerb(table, name, rest)
	}
	call.Command = call.Verb.New()
	var options verb.Options
	parser, err := newParser(call.Command, &options)
	if err == nil {
		rest, err = separate(rest, parser.Model, call.Verb)
	}
	if err == nil {
		_, err = parser.Parse(rest)
	}
	if err != nil {
		return call, withPeerHint(usageError(err, call.Verb), call.Verb, rest)
	}
	options.JSON = options.JSON || call.Options.JSON
	call.Options = options.Within(outer)
	call.Given = func(env *verb.Env) []record.Arg { return givenArgs(env, stepFields(parser.Model, call.Verb)) }
	return call, nil
}

// newParser gives kong one verb and the global flags, so that start-up does not grow with the table.
func newParser(command verb.Command, options *verb.Options) (*kong.Kong, error) {
	root := struct{ kong.Plugins }{kong.Plugins{command, options}}
	return kong.New(&root, kong.Name("tabwire"), kong.NoDefaultHelp(), kong.Writers(io.Discard, io.Discard),
		kong.WithHyphenPrefixedParameters(true))
}

// TakeVerb finds the verb among the global flags, and returns the other words.
func TakeVerb(table verb.Table, words []string) (name string, rest []string) {
	first := nextWord(words, 0)
	if first < 0 {
		return "", words
	}
	name, rest = words[first], slices.Delete(slices.Clone(words), first, first+1)
	if second := nextWord(rest, first); second >= 0 && table.Lookup(name+" "+rest[second]) != nil {
		name += " " + rest[second]
		rest = slices.Delete(rest, second, second+1)
	}
	return name, rest
}

// nextWord is the index of the next word that is neither a flag nor a global flag's value, or -1.
func nextWord(words []string, from int) int {
	for at := from; at < len(words); at++ {
		if !strings.HasPrefix(words[at], "-") {
			return at
		}
		if globalTakesValue(words[at]) {
			at++
		}
	}
	return -1
}

func globalTakesValue(flag string) bool {
	for field := range reflect.TypeFor[verb.Options]().Fields() {
		long := strings.EqualFold(strings.ReplaceAll(flag[1:], "-", ""), field.Name) && strings.HasPrefix(flag, "--")
		// The last of several short flags, as in -qs, is the one that can take a value.
		short := field.Tag.Get("short") != "" && !strings.HasPrefix(flag, "--") && strings.TrimLeft(flag[1:], "q") == field.Tag.Get("short")
		if long || short {
			return field.Type.Kind() != reflect.Bool
		}
	}
	return false
}

// separate puts the flags first and the arguments after "--", so that a value such as -5 or "- item" stays text.
func separate(words []string, model *kong.Application, row *verb.Verb) ([]string, error) {
	var flags, arguments []string
	for at := 0; at < len(words); at++ {
		word := words[at]
		if word == "--" {
			arguments = append(arguments, words[at+1:]...)
			break
		}
		name, _, hasValue := strings.Cut(word, "=")
		if bare := strings.TrimLeft(name, "-"); bare == name || bare == "" || !unicode.IsLetter(rune(bare[0])) || strings.ContainsAny(name, " \n") {
			arguments = append(arguments, word)
			continue
		}
		flag, err := findFlag(name, model, row)
		if err != nil {
			return nil, err
		}
		flags = append(flags, word)
		if flag.IsBool() || hasValue {
			continue
		}
		if at++; at == len(words) {
			return nil, errors.New(name + " needs a value")
		}
		if strings.HasPrefix(word, "--") && strings.HasPrefix(words[at], "--") {
			// kong would take this value for another flag.
			flags[len(flags)-1] += "=" + words[at]
			continue
		}
		flags = append(flags, words[at])
	}
	if len(arguments) == 0 {
		return flags, nil
	}
	return slices.Concat(flags, []string{"--"}, arguments), nil
}

// findFlag returns the flag that a word names, or the last of several short ones.
func findFlag(word string, model *kong.Application, row *verb.Verb) (*kong.Flag, error) {
	if long, ok := strings.CutPrefix(word, "--"); ok {
		for _, flag := range model.Flags {
			if flag.Name == long || slices.Contains(flag.Aliases, long) || (flag.Tag.Negatable != "" && long == "no-"+flag.Name) {
				return flag, nil
			}
		}
		return nil, unknownFlag(word, model, row)
	}
	shorts := []rune(word[1:])
	for i, short := range shorts {
		at := slices.IndexFunc(model.Flags, func(flag *kong.Flag) bool { return flag.Short == short })
		switch {
		case at < 0 || (i < len(shorts)-1 && !model.Flags[at].IsBool()):
			// A value stuck to a short flag is more often a long flag with one hyphen, as in -timeout.
			return nil, unknownFlag(word, model, row)
		case i == len(shorts)-1:
			return model.Flags[at], nil
		}
	}
	return nil, unknownFlag(word, model, row)
}

func usageError(err error, row *verb.Verb) error {
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return known
	}
	return fault.Usage("bad_usage", "%s: %s", row.Name, quote.Line(err.Error())).
		WithHint("tabwire %s    # tabwire help %s has more", row.Example, row.Name)
}
