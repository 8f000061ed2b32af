package grammar

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Line reads a command's words. outer are the options of whatever runs it. On an error, the options still say
// whether JSON was asked for.
func (p *Parser) Line(words []string, outer verb.Options) (verb.Invocation, error) {
	flagsEnd := slices.Index(append(slices.Clip(words), "--"), "--")
	asked := func(flags ...string) bool {
		return slices.ContainsFunc(words[:flagsEnd], func(word string) bool { return slices.Contains(flags, word) })
	}
	outer.JSON = outer.JSON || asked("--json")
	name, rest := TakeVerb(p.table, words)
	switch {
	case name == "" && asked("--version"):
		name, rest = "version", nil
	case name == "" || asked("--help", "-h"):
		name, rest = "help", strings.Fields(name)
	}
	return p.command(name, rest, outer)
}

// BatchLine is Line for a step of a batch or a pipe. Help never stands in for one, as that would pass for its success.
func (p *Parser) BatchLine(words []string, outer verb.Options) (verb.Invocation, error) {
	name, rest := TakeVerb(p.table, words)
	if name == "" {
		return verb.Invocation{}, fault.New("bad_usage", "the step has no verb").WithHint("tabwire help    # lists them")
	}
	return p.command(name, rest, outer)
}

func (p *Parser) command(name string, rest []string, outer verb.Options) (verb.Invocation, error) {
	call := verb.Invocation{Options: verb.Options{JSON: outer.JSON}}
	if call.Verb = p.table.Lookup(name); call.Verb == nil {
		return call, UnknownVerb(p.table, name, rest)
	}
	// Most of a grammar is the global flags, which a line without any flag can do without.
	grammar, err := p.grammar(call.Verb, slices.ContainsFunc(rest, func(word string) bool { return strings.HasPrefix(word, "-") }))
	if err == nil {
		rest, err = separate(rest, grammar.kong.Model, call.Verb)
	}
	var parsed verb.Invocation
	if err == nil {
		parsed, err = grammar.parse(rest)
	}
	if err != nil {
		return call, withPeerHint(usageError(err, call.Verb), call.Verb, rest)
	}
	parsed.Options, parsed.Given = parsed.Options.Within(outer), grammar.given(parsed.Command)
	return parsed, nil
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
	return fault.New("bad_usage", "%s: %s", row.Name, quote.Line(err.Error())).
		WithHint("tabwire %s    # tabwire help %s has more", row.Example, row.Name)
}
