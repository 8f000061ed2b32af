package playbooks

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"tabwire/internal/quote"
	"tabwire/playbooks/vars"
)

const maxShownValue = 60

// Key is an argument or flag of a verb.
type Key struct {
	Name     string
	Aliases  []string
	Help     string
	Type     Type
	Syntax   vars.Syntax
	Required bool
	Enum     []string
	// List allows several values as well as one.
	List bool
	// Joiner lets a list be written as a mapping, and stands between each name and its value.
	Joiner string
}

// Type is the kind of value that a key takes, in the words of an error message.
type Type string

// The types of keys.
const (
	Text     Type = "text"
	Bool     Type = "true or false"
	Int      Type = "a whole number"
	Number   Type = "a number"
	Duration Type = "a duration such as 10s, or milliseconds"
	Any      Type = "any value"
)

// The types of keys that hold a playbook's structure, and so are never substituted.
const (
	StepList  Type = "a list of steps"
	Predicate Type = "a variable, or a condition as in assert"
	Name      Type = "a variable's name"
	Recorded  Type = "what the recorder wrote"
)

func findKey(keys []Key, name string) *Key {
	for i := range keys {
		if keys[i].Name == name || slices.Contains(keys[i].Aliases, name) {
			return &keys[i]
		}
	}
	return nil
}

func keyNames(keys []Key) []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Name
	}
	return names
}

// Convert gives a value the key's type, or says why it cannot.
func (k *Key) Convert(value any) (any, error) {
	if k.Type == Any {
		return value, nil
	}
	if !k.List {
		return k.convertOne(value)
	}
	items, isList := value.([]any)
	if mapping, ok := value.(map[string]any); ok && k.Joiner != "" {
		for _, name := range slices.Sorted(maps.Keys(mapping)) {
			items = append(items, name+k.Joiner+vars.Text(mapping[name]))
		}
	} else if !isList {
		items = []any{value}
	}
	list := make([]string, len(items))
	for i, item := range items {
		converted, err := k.convertOne(item)
		if err != nil {
			return nil, err
		}
		list[i] = fmt.Sprint(converted)
	}
	return list, nil
}

func (k *Key) convertOne(value any) (any, error) {
	text := vars.Text(value)
	converted, ok := parseAs(k.Type, text)
	wanted := string(k.Type)
	switch value.(type) {
	case []any, map[string]any:
		ok = k.Syntax == vars.Body
	}
	if len(k.Enum) > 0 {
		ok, wanted = ok && slices.Contains(k.Enum, text), "one of "+strings.Join(k.Enum, ", ")
	}
	if !ok {
		return nil, fmt.Errorf("%s must be %s, not %s", k.Name, wanted, quote.Text(quote.Clip(text, maxShownValue)))
	}
	return converted, nil
}

func parseAs(kind Type, text string) (any, bool) {
	trimmed := strings.TrimSpace(text)
	switch kind {
	case Bool:
		word := slices.Index([]string{"true", "yes", "on", "false", "no", "off"}, strings.ToLower(trimmed))
		return word < 3, word >= 0
	case Int:
		number, err := strconv.Atoi(trimmed)
		return number, err == nil
	case Number:
		number, err := strconv.ParseFloat(trimmed, 64)
		return number, err == nil
	case Duration:
		if vars.IsNumber(trimmed) {
			trimmed += "ms"
		}
		duration, err := time.ParseDuration(trimmed)
		return duration, err == nil && duration >= 0
	default:
		return text, true
	}
}
