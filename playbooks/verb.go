package playbooks

import (
	"slices"
)

// Catalog describes the verbs that a step can name.
type Catalog interface {
	// Actions lists every name and alias.
	Actions() []string
	// Verb returns nil for an unknown action.
	Verb(action string) *Verb
}

// Verb is what validation, substitution and the schema need to know about an action.
type Verb struct {
	Name    string
	Summary string
	Keys    []Key
	Traits  Traits
	// Check, if set, judges a step whose values are all known before the run.
	Check func(Values) error
}

// Key returns the key of this name or alias, or nil.
func (v *Verb) Key(name string) *Key { return findKey(v.Keys, name) }

// Actions lists all that a step can name.
func Actions(catalog Catalog) []string {
	actions := slices.Clone(catalog.Actions())
	for _, verb := range controlVerbs() {
		actions = append(actions, verb.Name)
	}
	slices.Sort(actions)
	return slices.Compact(actions)
}

// Describe returns the control action or the verb of this name, or nil.
func Describe(catalog Catalog, action string) *Verb {
	for _, verb := range controlVerbs() {
		if verb.Name == action {
			return &verb
		}
	}
	return catalog.Verb(action)
}

// StepKeys describes every key that a step with this verb takes.
func StepKeys(verb *Verb) []Key { return withKeys(CommonKeys(), verb.Keys) }

// withKeys puts a verb's own keys before the common ones, whose names no verb can take over.
func withKeys(common, own []Key) []Key {
	own = slices.DeleteFunc(slices.Clone(own), func(key Key) bool { return findKey(common, key.Name) != nil })
	return append(own, common...)
}

// ConditionKeys describes a condition on the page, given the verb assert.
func ConditionKeys(assert *Verb) []Key {
	keys := slices.DeleteFunc(CommonKeys(), func(key Key) bool {
		return !slices.Contains([]string{"timeout", "session", "frame"}, key.Name)
	})
	keys = append(keys, Key{Name: "not", Type: Bool, Help: "Holds when the rest does not."})
	return withKeys(keys, assert.Keys)
}
