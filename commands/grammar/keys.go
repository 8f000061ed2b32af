package grammar

import (
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tabwire/commands/verb"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// stepFields lists a verb's arguments, its flags, and those global flags that make sense for one step.
func stepFields(model *kong.Application, row *verb.Verb) []*kong.Value {
	fields := slices.Clone(model.Positional)
	globals := []string{"match", "first"}
	if row.Acts {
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
	_, global := reflect.TypeFor[verb.Options]().FieldByNameFunc(func(field string) bool { return vars.Fold(field) == vars.Fold(name) })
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
	if key.Name == "out" {
		key.Syntax = vars.Path // Every verb's --out names a file to write, so none has to say so.
	}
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
	case kind == reflect.TypeFor[verb.Duration]():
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
