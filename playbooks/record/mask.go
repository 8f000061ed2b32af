package record

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"tabwire/internal/secret"
	"tabwire/playbooks/vars"
	"tabwire/refs/fingerprint"
)

// masker takes the secrets out of one command.
type masker struct {
	Command
	known   *secret.Redactor
	earlier *echoes
	typed   secret.Redactor // what this command turned out to hold, which the page may repeat
	entered []string        // the part of that which is surely a credential
}

func newMasker(command Command, known *secret.Redactor) *masker {
	return &masker{Command: command, known: known, earlier: echoesOf(command.Earlier)}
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
			m.keep(value[strings.LastIndexByte(value, ' ')+1:]) // without Bearer or the like
			return strings.TrimSuffix(text, value) + m.hide(value), []string{variableName(key)}
		}
	}
	if name := m.credentialName(arg, text); name != "" {
		if arg.Name != "key" {
			m.keep(text)
		}
		return m.hide(text), []string{name}
	}
	if name := m.suspectName(arg, text); name != "" {
		return m.hide(text), []string{name}
	}
	if arg.Syntax == vars.Selector {
		masked = m.selector(text)
	} else {
		masked = m.earlier.redact(m.known.Redact(m.maskWithin(arg.Syntax, text)))
	}
	if masked == text {
		return text, nil
	}
	return masked, namesIn(masked)
}

// maskWithin masks the parts of a text that its own language calls credentials.
func (m *masker) maskWithin(syntax vars.Syntax, text string) string {
	masked := text
	switch syntax {
	case vars.URL:
		masked = maskAddress(text)
	case vars.Body:
		masked = maskBody(text)
	case vars.Script:
		masked = maskScript(text)
	}
	names := namesIn(masked)
	for i, part := range maskedParts(text, masked) {
		// A parameter called key or code is as often an id, which later steps must be free to name.
		if secret.SensitiveHeader(names[i]) {
			decoded, _ := url.PathUnescape(part) // It is "" for what was not escaped that way.
			m.keep(cmp.Or(decoded, part))
		}
	}
	return masked
}

// keep has later entries mask a credential too.
func (m *masker) keep(value string) {
	if len(value) >= shortestEcho && m.known.Redact(value) == value {
		m.entered = append(m.entered, value)
	}
}

func (m *masker) hide(value string) string {
	if len(value) >= shortestEcho {
		m.typed.Add(value)
	}
	return secret.Mask
}

func (m *masker) redact(text string) string {
	return m.typed.Redact(m.earlier.redact(m.known.Redact(text)))
}

func (m *masker) address(address string) string { return m.redact(maskAddress(address)) }

func (m *masker) selector(text string) string { return m.earlier.anywhere.Redact(m.known.Redact(text)) }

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
	return newMasker(Command{}, known).fingerprint(traits)
}

// Address returns a URL as the log may hold it.
func Address(address string, known *secret.Redactor) string {
	return newMasker(Command{}, known).address(address)
}
