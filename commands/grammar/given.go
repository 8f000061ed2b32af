package grammar

import (
	"fmt"
	"reflect"
	"time"

	"github.com/alecthomas/kong"

	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/playbooks"
	"tabwire/playbooks/record"
	"tabwire/playbooks/vars"
)

// given returns the Given of the command that the grammar has just parsed.
func (g *verbGrammar) given(command verb.Command) func(*verb.Env) []record.Arg {
	typed := make([]bool, len(g.fields))
	for i, field := range g.fields {
		typed[i] = field.Set
	}
	return func(env *verb.Env) []record.Arg {
		copyCommand(g.command, command)
		for i, field := range g.fields {
			field.Set = typed[i]
		}
		return givenArgs(env, g.fields)
	}
}

// givenArgs reads a command's arguments and flags back from its grammar.
func givenArgs(env *verb.Env, fields []*kong.Value) (args []record.Arg) {
	for _, field := range fields {
		key := describeKey(field)
		value := plainValue(field.Target)
		// The tab and a dialog's answer are logged as they turned out, not as they were asked for.
		if (!field.Set && field.Target.IsZero()) || value == nil || (field.Flag != nil && isGlobalFlag(field.Name)) || (field.HasDefault && fmt.Sprint(value) == field.Default) {
			continue
		}
		if address, isText := value.(string); isText && key.Syntax == vars.URL && env.Verb.Traits.Has(playbooks.Opens) {
			value, _ = tab.Address(address)
		}
		free := key.Syntax == "" && key.Type == playbooks.Text && len(key.Enum) == 0
		typed := free && (key.Name == "value" || (env.Verb.Acts && field.Flag == nil))
		args = append(args, record.Arg{Name: key.Name, Syntax: key.Syntax, Value: value, Typed: typed})
	}
	if env.Options.Frame != "" {
		args = append(args, record.Arg{Name: "frame", Value: env.Options.Frame})
	}
	if env.Options.Frame != "" && env.Options.First {
		args = append(args, record.Arg{Name: "first", Value: true})
	}
	if timeout := time.Duration(env.Options.Timeout); timeout > verb.ElementTimeout {
		args = append(args, record.Arg{Name: "timeout", Value: timeout.String()})
	}
	return args
}

// plainValue is a field's value as a step would hold it, or nil.
func plainValue(field reflect.Value) any {
	switch value := field.Interface().(type) {
	case verb.Duration:
		return time.Duration(value).String()
	case verb.PointFlag:
		if value.Point == nil {
			return nil
		}
		return value.String()
	}
	switch field.Kind() {
	case reflect.Pointer:
		if field.IsNil() {
			return nil
		}
		return plainValue(field.Elem())
	case reflect.Slice:
		items := make([]string, field.Len())
		for i := range items {
			items[i] = fmt.Sprint(plainValue(field.Index(i)))
		}
		return items
	case reflect.String:
		return field.String()
	case reflect.Struct:
		return fmt.Sprint(field.Interface())
	}
	return field.Interface()
}
