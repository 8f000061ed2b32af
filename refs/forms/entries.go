package forms

import (
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/locator"
)

// Entry is a field of a form, and its value or values.
type Entry struct {
	Name   string
	Values []string
	// targets are the readings of the name, the likeliest first.
	targets []locator.Locator
}

// CutEntry splits Label=value at the first equals sign that is neither escaped nor in a selector's brackets.
func CutEntry(word string) (name, value string, ok bool) {
	depth := 0
	for i := 0; i < len(word); i++ {
		switch c := word[i]; {
		case c == '\\' && strings.HasPrefix(word[i+1:], "="):
			i++
		case c == '[' && strings.Contains(word[i:], "]"):
			depth++
		case c == ']' && depth > 0:
			depth--
		case c == '=' && depth == 0:
			return strings.TrimSpace(strings.ReplaceAll(word[:i], `\=`, "=")), word[i+1:], true
		}
	}
	return "", "", false
}

// ParseEntries reads Label=value words. A label that is repeated gathers its values, for a field of several choices.
func ParseEntries(words []string) ([]Entry, error) {
	var entries []Entry
	for i, word := range words {
		name, value, ok := CutEntry(word)
		if !ok || name == "" {
			// The word may be the stray half of a password, so it is not repeated.
			return nil, fault.New("bad_usage", "field %d is not written Label=value", i+1).
				WithHint(`put quotes around each, as in: tabwire form "Full name=Ada King" e7=yes`)
		}
		if known := slices.IndexFunc(entries, func(entry Entry) bool { return entry.Name == name }); known >= 0 {
			entries[known].Values = append(entries[known].Values, value)
			continue
		}
		entry := Entry{Name: name, Values: []string{value}, targets: readingsOf(name)}
		if len(entry.targets) == 0 {
			return nil, fault.New("bad_target", "%s cannot name a field", quote.Text(quote.Clip(name, 40))).WithHint("use its label or its ref")
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func readingsOf(name string) (targets []locator.Locator) {
	direct, err := locator.Parse(name)
	if err == nil && direct.RefNumber() != 0 {
		return []locator.Locator{direct}
	}
	words := func(engine string, exact bool) locator.Locator { return byWords(engine, name, exact) }
	if len(name) > locator.MaxBytes {
		return nil
	}
	group := func(role string) locator.Locator {
		return locator.Locator{Source: name, Steps: []locator.Step{{Engine: "role", Role: role, Named: true, Value: name, Exact: true}}}
	}
	// A whole label, legend or name is a surer sign than a label that only contains the words.
	targets = []locator.Locator{words("label", true), group("group"), words("placeholder", true)}
	if byName, err := locator.Parse("[name=" + locator.Quote(name) + "]"); err == nil {
		targets = append(targets, byName)
	}
	if err == nil && direct.Point == nil && strings.ContainsAny(name, "#.[=") {
		targets = append(targets, direct)
	}
	// Last comes a dropdown that has no label but the words on it.
	return append(targets, words("label", false), words("placeholder", false), words("text", true))
}

// parseSwitch reads the ways in which people write on and off.
func parseSwitch(value string) (on, ok bool) {
	switch strings.ToLower(strings.TrimSpace(value)) {
	case "yes", "y", "true", "on", "1", "checked":
		return true, true
	case "no", "n", "false", "off", "0", "unchecked":
		return false, true
	}
	return false, false
}
