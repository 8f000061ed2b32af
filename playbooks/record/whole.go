package record

import (
	"slices"
	"strings"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
	"tabwire/refs"
)

// A stored value of up to this length, without a digit, is a setting such as dark.
const longestSetting = 8

// credentialName names a value that is a credential as a whole, or returns "".
func (m *masker) credentialName(arg Arg, text string) string {
	switch {
	case arg.Name == "dialog_text":
		return fieldSecret(&refs.FieldKind{Words: []string{m.Prompt}})
	case m.isStored(arg) && isParameter(m.storedName()):
		return variableName(m.storedName())
	case arg.Name != "key" && arg.Syntax == "" && isParameter(arg.Name):
		return variableName(arg.Name)
	case !m.isEntered(arg, text):
		return ""
	}
	for _, mark := range m.Marks {
		if name := fieldSecret(mark.Field); name != "" {
			return name
		}
	}
	return ""
}

// suspectName names a value that may be a credential, or returns "".
func (m *masker) suspectName(arg Arg, text string) string {
	switch {
	case m.Traits.Has(playbooks.ArmsDialog) && arg.Typed:
		return "answer" // The question is not known yet.
	case m.isStored(arg):
		if len(text) > longestSetting || (strings.ContainsAny(text, "0123456789") && len(text) > 2) {
			return variableName(m.storedName())
		}
	case !m.OK && m.isEntered(arg, text):
		return "value" // What failed to reach a field may have been meant for a password field.
	}
	return ""
}

// isEntered reports text that goes into a field, and is neither a key such as Enter nor a part of the search.
func (m *masker) isEntered(arg Arg, text string) bool {
	searched := slices.ContainsFunc(m.Marks, func(mark refs.Mark) bool { return mark.Target.Text == text })
	return arg.Typed && !searched && (arg.Name != "key" || isCharacter(text))
}

func (m *masker) isStored(arg Arg) bool {
	return m.Traits.Has(playbooks.Stores) && arg.Name == "value"
}

func (m *masker) storedName() string { return vars.Text(m.Given[0].Value) }
