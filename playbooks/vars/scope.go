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

// Binding is a value, and where it has been.
type Binding struct {
	Value any
	// Secret says that it is or holds a secret.
	Secret bool
	// FromPage says that a page may have chosen some of it.
	FromPage bool
}

// Inherit notes that the value was made with another.
func (b *Binding) Inherit(part Binding) {
	b.Secret, b.FromPage = b.Secret || part.Secret, b.FromPage || part.FromPage
}

// Scope is the variables that a step can see.
type Scope map[string]Binding

// Lookup follows a reference. A part of a secret is a secret.
func (s Scope) Lookup(ref Ref) (Binding, error) {
	bound, ok := s[ref.Name]
	if !ok {
		return Binding{}, fault.New("no_value", "the variable %s has no value here", ref.Name).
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

// Resolve fills the templates in a tree of values. A placeholder that stands alone keeps its value's type.
func (s Scope) Resolve(tree any, syntax Syntax) (resolved Binding, failure error) {
	if template, isLeaf := tree.(Template); isLeaf {
		return s.resolveLeaf(template, syntax)
	}
	size := 0
	resolved.Value = mapLeaves(tree, func(leaf any) any {
		template, ok := leaf.(Template)
		if !ok || failure != nil {
			return leaf
		}
		var bound Binding
		if bound, failure = s.resolveLeaf(template, syntax); failure == nil {
			size, failure = AddSize(size, bound.Value)
		}
		resolved.Inherit(bound)
		return bound.Value
	})
	return resolved, failure
}

func (s Scope) resolveLeaf(template Template, syntax Syntax) (Binding, error) {
	ref, whole := template.Whole()
	if !whole || syntax == URL || (s[ref.Name].FromPage && (syntax == Path || syntax == Source)) {
		return s.Expand(template, syntax)
	}
	return s.lookupFor(ref, syntax)
}

// Preview fills a tree as far as it can, for a person to read. A value that is missing or long stays a placeholder.
func (s Scope) Preview(tree any) any {
	const longest = 16 << 10
	return mapLeaves(tree, func(leaf any) any {
		template, ok := leaf.(Template)
		if !ok {
			return leaf
		}
		room := longest
		valueOf := func(ref Ref) any {
			bound, err := s.Lookup(ref)
			size, tooLarge := AddSize(0, bound.Value)
			if room -= size; err != nil || tooLarge != nil || room < 0 {
				return "{" + ref.String() + "}"
			}
			return bound.Value
		}
		if ref, whole := template.Whole(); whole {
			return valueOf(ref)
		}
		return template.join(func(i int) string { return Text(valueOf(template.Refs[i])) })
	})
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
	failure := fault.New("no_value", "%s has no [%s]", parent, key)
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
