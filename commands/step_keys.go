package commands

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// stepCatalog describes the verb table to playbooks, from the grammar that the command line uses.
type stepCatalog struct{}

// isStep leaves out the verbs that run command lines, where a value could become a flag, and replay, which is invoke.
func isStep(verb *Verb) bool {
	return verb != nil && !slices.Contains([]string{"replay", "batch", "pipe"}, verb.Name)
}

func (stepCatalog) Actions() (actions []string) {
	for _, verb := range Verbs() {
		if isStep(verb) {
			actions = append(append(actions, verb.Name), verb.Aliases...)
		}
		if isStep(verb) && strings.Contains(verb.Name, " ") {
			actions = append(actions, strings.ReplaceAll(verb.Name, " ", "_"))
		}
	}
	return actions
}

func (stepCatalog) Verb(action string) *playbooks.Verb {
	verb := Lookup(strings.ReplaceAll(action, "_", " "))
	if !isStep(verb) {
		return nil
	}
	parser, err := newStepParser(verb)
	if err != nil {
		return nil
	}
	described := &playbooks.Verb{Name: verb.Name, Summary: verb.Summary}
	for _, field := range parser.fields {
		described.Keys = append(described.Keys, describeKey(field))
	}
	addStepSpellings(described)
	described.Check = parser.check
	return described
}

// stepFields lists a verb's arguments, its flags, and those global flags that make sense for one step.
func stepFields(model *kong.Application, verb *Verb) []*kong.Value {
	fields := slices.Clone(model.Positional)
	globals := []string{"match", "first"}
	if verb.Acts {
		globals = append(globals, "dialog", "dialog-text")
	}
	for _, flag := range model.Flags {
		if !isGlobalFlag(flag.Name) || slices.Contains(globals, flag.Name) {
			fields = append(fields, flag.Value)
		}
	}
	return slices.DeleteFunc(fields, func(field *kong.Value) bool { return field.Tag.Get("step") == "-" })
}

func isGlobalFlag(name string) bool {
	_, global := reflect.TypeFor[Options]().FieldByNameFunc(func(field string) bool { return vars.Fold(field) == vars.Fold(name) })
	return global
}

func keyName(field *kong.Value) string {
	if field.Flag == nil && field.Name == "target" {
		return "selector"
	}
	return strings.ReplaceAll(field.Name, "-", "_")
}

func describeKey(field *kong.Value) playbooks.Key {
	key := playbooks.Key{Name: keyName(field), Help: field.Help, Syntax: vars.Syntax(field.Tag.Get("step")), Required: field.Required}
	kind := field.Target.Type()
	if key.List = kind.Kind() == reflect.Slice || kind.Kind() == reflect.Map; key.List {
		// A flag that is repeated reads better in the plural, and the other way round.
		if singular, plural := strings.CutSuffix(key.Name, "s"); plural && !strings.HasSuffix(key.Name, "status") {
			key.Aliases = []string{singular}
		} else if !plural {
			key.Aliases = []string{key.Name + "s"}
		}
		if kind = kind.Elem(); strings.HasSuffix(key.Name, "header") {
			key.Joiner = ": "
		} else if field.Flag != nil && strings.Contains(field.Flag.PlaceHolder, "=") {
			key.Joiner = "="
		}
	}
	if kind.Kind() == reflect.Pointer {
		kind = kind.Elem()
	}
	switch {
	case kind == reflect.TypeFor[Duration]():
		key.Type = playbooks.Duration
	case kind.Kind() == reflect.Bool:
		key.Type = playbooks.Bool
	case kind.Kind() == reflect.Int || kind.Kind() == reflect.Uint:
		key.Type = playbooks.Int
	case kind.Kind() == reflect.Float64:
		key.Type = playbooks.Number
	default:
		key.Type = playbooks.Text
	}
	key.Enum = slices.DeleteFunc(field.EnumSlice(), func(choice string) bool { return choice == "" })
	return key
}

// addStepSpellings adds what the playbook format spells differently from the command line.
func addStepSpellings(verb *playbooks.Verb) {
	switch verb.Name {
	case "scroll":
		verb.Keys[0].Aliases = []string{"selector"}
	case "drag":
		verb.Keys[0].Aliases = []string{"from"}
	case "wait":
		verb.Keys = append(verb.Keys, playbooks.Key{Name: "ms", Type: playbooks.Duration, Help: "A time to wait."})
	}
}

// check finds before the run what the verb would refuse when its turn came.
func (p *stepParser) check(values playbooks.Values) error {
	awaited := func(name string) bool { return values[name] != nil }
	if (p.verb.Name == "wait" || p.verb.Name == "assert") && !slices.ContainsFunc([]string{"selector", "text", "url", "js", "ms"}, awaited) {
		return fault.Usage("missing_key", "%s needs selector, text, url or js", p.verb.Name).WithHint("add what to look for")
	}
	call, err := p.parse(values)
	if err != nil {
		return err
	}
	if command, ok := call.Command.(prechecker); ok {
		err = command.precheck()
	}
	if p.verb.Name == "goto" {
		return err // Its URL may be relative to a base_url that is not known yet.
	}
	return cmp.Or(err, precheckTagged(call.Command))
}
