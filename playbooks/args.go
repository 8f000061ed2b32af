package playbooks

import (
	"time"

	"tabwire/playbooks/vars"
)

// Arg is a key of a step. Its value is a tree as in package vars, with a vars.Template for text that has placeholders.
type Arg struct {
	Key   *Key
	Value any
}

// Args are a step's keys, in the order written.
type Args []Arg

// Get returns the value of a key, or nil.
func (a Args) Get(name string) any {
	for _, arg := range a {
		if arg.Key.Name == name {
			return arg.Value
		}
	}
	return nil
}

// Text returns the value of a key if it is text without placeholders.
func (a Args) Text(name string) string {
	text, _ := a.Get(name).(string)
	return text
}

// HasPlaceholders reports whether the value of an Arg depends on a variable.
func HasPlaceholders(tree any) (found bool) {
	vars.Leaves(tree, func(leaf any) {
		_, template := leaf.(vars.Template)
		found = found || template
	})
	return found
}

// asTemplate treats a leaf of an Arg as a template, whether or not it has placeholders.
func asTemplate(leaf any) vars.Template {
	if template, ok := leaf.(vars.Template); ok {
		return template
	}
	return vars.Template{Literals: []string{vars.Text(leaf)}}
}

// Values are a step's keys once their variables are filled in: a string, bool, int, float64 or time.Duration as the
// key's Type says, a slice of strings for a list, or a Secret.
type Values map[string]any

// Secret is what a key that takes a secret reference gets from a variable: the secret itself, never a reference.
type Secret string

// Duration returns the value of a key, or zero.
func (v Values) Duration(name string) time.Duration {
	duration, _ := v[name].(time.Duration)
	return duration
}

// Text returns the value of a key, or "".
func (v Values) Text(name string) string {
	text, _ := v[name].(string)
	return text
}
