package record

import (
	"slices"
	"strings"

	"tabwire/internal/secret"
	"tabwire/playbooks/vars"
	"tabwire/refs"
	"tabwire/refs/fingerprint"
)

const (
	// A shorter value is in too many other texts to be masked there too.
	shortestEcho   = 4
	longestSetting = 8
)

// masker takes the secrets out of one command.
type masker struct {
	Command
	known *secret.Redactor
	typed secret.Redactor // what this command turned out to hold, which the page may repeat
}

// mask returns a value with its secrets masked, and a name for each.
func (m *masker) mask(arg Arg) (value any, names []string) {
	switch given := arg.Value.(type) {
	case string:
		if m.Action == "type" && arg.Typed {
			return m.keystrokes(arg, given)
		}
		return m.maskText(arg, given, false)
	case []string:
		if m.Action == "form" {
			return m.formFields(given)
		}
		masked := make([]string, len(given))
		for i, item := range given {
			var more []string
			masked[i], more = m.maskText(arg, item, true)
			names = append(names, more...)
		}
		return masked, names
	}
	return arg.Value, nil
}

// keystrokes masks typed text run by run: after a tab or a line break it goes into whichever field has focus.
func (m *masker) keystrokes(arg Arg, text string) (masked string, names []string) {
	all := m.Marks
	defer func() { m.Marks = all }()
	for m.Marks = all[:min(len(all), 1)]; text != ""; m.Marks = all[min(len(all), 1):] {
		end := strings.IndexAny(text+"\n", "\t\n")
		run, more := m.maskText(arg, text[:end], false)
		next := min(end+1, len(text))
		masked, names, text = masked+run+text[end:next], append(names, more...), text[next:]
	}
	return masked, names
}

func (m *masker) maskText(arg Arg, text string, inList bool) (masked string, names []string) {
	// A reference is no secret, and an empty value clears a field.
	if text == "" || arg.Syntax == vars.SecretRef || strings.HasPrefix(arg.Name, "secret_") {
		return text, nil
	}
	cut := strings.IndexAny(text, "=:")
	if inList && cut > 0 && arg.Syntax != vars.Selector {
		key, value := text[:cut], strings.TrimLeft(text[cut+1:], " ")
		if value != "" && (secret.SensitiveParam(key) || secret.SensitiveHeader(key)) {
			return strings.TrimSuffix(text, value) + m.hide(value), []string{variableName(key)}
		}
	}
	if name := m.secretName(arg, text); name != "" {
		return m.hide(text), []string{name}
	}
	switch masked = text; arg.Syntax {
	case vars.URL:
		masked = maskAddress(text)
	case vars.Body:
		masked = maskBody(text)
	}
	if masked = m.known.Redact(masked); masked == text {
		return text, nil
	}
	return masked, namesIn(masked)
}

// secretName names a value that is secret as a whole, or returns "".
func (m *masker) secretName(arg Arg, text string) string {
	switch {
	case arg.Name == "dialog_text":
		return fieldSecret(&refs.FieldKind{Words: []string{m.Prompt}})
	case m.Action == "dialog" && arg.Typed:
		return "answer" // The question is not known yet.
	case (m.Action == "cookies set" || m.Action == "storage set") && arg.Name == "value":
		// What is stored may be a credential under any name, unless it is a short word such as dark.
		key := vars.Text(m.Given[0].Value)
		if secret.SensitiveParam(key) || len(text) > longestSetting || (strings.ContainsAny(text, "0123456789") && len(text) > 2) {
			return variableName(key)
		}
		return ""
	case arg.Name == "key" && !isCharacter(text):
		return ""
	case arg.Name != "key" && arg.Syntax == "" && secret.SensitiveParam(arg.Name):
		return variableName(arg.Name)
	case !arg.Typed || slices.ContainsFunc(m.Marks, func(mark refs.Mark) bool { return mark.Target.Text == text }):
		return ""
	}
	for _, mark := range m.Marks {
		if name := fieldSecret(mark.Field); name != "" {
			return name
		}
	}
	// What failed to reach a field, or reached the wrong one, may have been meant for a password field.
	if !m.OK {
		return "value"
	}
	return ""
}

func (m *masker) hide(value string) string {
	if len(value) >= shortestEcho {
		m.typed.Add(value)
	}
	return secret.Mask
}

func (m *masker) redact(text string) string { return m.typed.Redact(m.known.Redact(text)) }

func (m *masker) address(url string) string { return m.redact(maskAddress(url)) }

// fingerprint drops what a masked text would only fail to match.
func (m *masker) fingerprint(traits fingerprint.Fingerprint) *fingerprint.Fingerprint {
	traits.Near = slices.DeleteFunc(slices.Clone(traits.Near), func(text string) bool { return m.redact(text) != text })
	if m.address(traits.Href) != traits.Href {
		traits.Href = ""
	}
	if m.address(traits.Frame) != traits.Frame {
		traits.Frame, _, _ = strings.Cut(traits.Frame, "?")
	}
	return &traits
}

// Fingerprint returns an element's traits as a playbook may hold them.
func Fingerprint(traits fingerprint.Fingerprint, known *secret.Redactor) *fingerprint.Fingerprint {
	return (&masker{known: known}).fingerprint(traits)
}

// Address returns a URL as the log may hold it.
func Address(url string, known *secret.Redactor) string { return (&masker{known: known}).address(url) }
