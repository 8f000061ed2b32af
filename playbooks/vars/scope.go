package vars

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/suggest"
)

const maxListedKeysLength = 200

// Binding is a value, and whether it is or holds a secret.
type Binding struct {
	Value  any
	Secret bool
	// Found says that some of it is a step's output, which a page may have chosen.
	Found bool
}

// Scope is the variables that a step can see.
type Scope map[string]Binding

// Lookup follows a reference. A part of a secret is a secret.
func (s Scope) Lookup(ref Ref) (Binding, error) {
	bound, ok := s[ref.Name]
	if !ok {
		return Binding{}, fault.Failed("unknown_variable", "the variable %s has no value here", ref.Name).
			WithHint("the step that sets it was skipped or failed: give it a default under vars, or add if: %s", ref.Name)
	}
	for depth, key := range ref.Keys {
		inner, ok := member(bound.Value, key)
		if !ok {
			return Binding{}, missingKey(Ref{Name: ref.Name, Keys: ref.Keys[:depth]}, bound.Value, key)
		}
		bound.Value = inner
	}
	return bound, nil
}

// Resolve fills the templates in a tree of values.
func (s Scope) Resolve(tree any) (Binding, error) {
	var (
		secret, found bool
		failure       error
	)
	value := mapLeaves(tree, func(leaf any) any {
		template, ok := leaf.(Template)
		if !ok || failure != nil {
			return leaf
		}
		var bound Binding
		if ref, whole := template.Whole(); whole {
			bound, failure = s.Lookup(ref)
		} else {
			bound, failure = s.Expand(template, Plain)
		}
		secret, found = secret || bound.Secret, found || bound.Found
		return bound.Value
	})
	return Binding{Value: value, Secret: secret, Found: found}, failure
}

// Leaves calls visit for everything in a tree that is neither a list nor a mapping.
func Leaves(tree any, visit func(leaf any)) {
	mapLeaves(tree, func(leaf any) any {
		visit(leaf)
		return nil
	})
}

func mapLeaves(tree any, change func(leaf any) any) any {
	switch tree := tree.(type) {
	case []any:
		list := make([]any, len(tree))
		for i, item := range tree {
			list[i] = mapLeaves(item, change)
		}
		return list
	case map[string]any:
		mapping := make(map[string]any, len(tree))
		for key, item := range tree {
			mapping[key] = mapLeaves(item, change)
		}
		return mapping
	}
	return change(tree)
}

func member(value any, key string) (any, bool) {
	switch value := value.(type) {
	case map[string]any:
		inner, ok := value[key]
		if !ok {
			inner, ok = value[strings.Trim(key, `"'`)]
		}
		return inner, ok
	case []any:
		index, err := strconv.Atoi(key)
		if index < 0 {
			index += len(value)
		}
		if err == nil && index >= 0 && index < len(value) {
			return value[index], true
		}
	}
	return nil, false
}

func missingKey(parent Ref, value any, key string) error {
	failure := fault.Failed("missing_key", "%s has no [%s]", parent, key)
	switch value := value.(type) {
	case map[string]any:
		keys := slices.Sorted(maps.Keys(value))
		if nearest := suggest.Nearest(key, keys); nearest != "" {
			return failure.WithHint("did you mean {%s[%s]}?", parent, nearest)
		}
		return failure.WithHint("its keys are [%s]", quote.Clip(strings.Join(keys, ", "), maxListedKeysLength))
	case []any:
		return failure.WithHint("it is a list of %d, counted from 0", len(value))
	}
	return failure.WithHint("it is a single value, not a list or a mapping")
}
