package record

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"tabwire/internal/credential"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
	"tabwire/refs/fingerprint"
)

// A shorter value is in too many other texts to be masked there too.
const shortestRepeated = 4

// masker takes the secrets out of one command.
type masker struct {
	Command
	known   *secret.Redactor // given by reference
	earlier secret.Redactor  // typed out by earlier commands
	typed   secret.Redactor  // what this command turned out to hold, which the page may repeat
	entered []string         // the part of that which is surely a credential
}

func newMasker(command Command, known *secret.Redactor) *masker {
	m := &masker{Command: command, known: known}
	for _, value := range command.Earlier {
		m.earlier.AddEarlier(value)
	}
	return m
}

// mask returns a value with its secrets masked, and a name for each.
func (m *masker) mask(arg Arg) (value any, names []string) {
	switch given := arg.Value.(type) {
	case string:
		if m.Traits.Has(playbooks.Types) && arg.Typed {
			return m.keystrokes(arg, given)
		}
		return m.maskText(arg, given, false)
	case []string:
		if arg.Name == "fields" {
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
		if value != "" && isParameter(key) {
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
	return m.maskParts(arg.Syntax, text)
}

// maskParts masks the credentials inside a text, and names each. A mask that the text had already gets no name.
func (m *masker) maskParts(syntax vars.Syntax, text string) (masked string, names []string) {
	found := m.repeats(syntax, text)
	for _, match := range credentialsIn(syntax, text) {
		// A parameter called key or code is as often an id, which later steps must be free to name.
		if found = append(found, match); match.Certain() {
			decoded, _ := url.PathUnescape(text[match.Start:match.End]) // It is "" for what was not escaped that way.
			m.keep(cmp.Or(decoded, text[match.Start:match.End]))
		}
	}
	if len(found) == 0 {
		return text, nil
	}
	slices.Reverse(found) // Of two at one place, the one with a name counts.
	done := 0
	masked = credential.Replace(text, credential.Merge(found), func(match credential.Match) string {
		names = append(names, make([]string, strings.Count(text[done:match.Start], secret.Mask))...)
		if done = match.End; match.Name == "" {
			names = append(names, nameBefore(text[:match.Start]))
		} else {
			names = append(names, variableName(match.Name))
		}
		return secret.Mask
	})
	return masked, names
}

func credentialsIn(syntax vars.Syntax, text string) []credential.Match {
	switch syntax {
	case vars.Selector, vars.Path, vars.Source, vars.Local:
		return nil
	case vars.URL:
		return credential.InURL(text)
	case vars.Body:
		return credential.InBody(text, credential.InParameter)
	case vars.Script:
		return credentialsInScript(text)
	}
	return credential.InText(text)
}

// repeats finds the secrets and credentials of earlier commands. Paths, selectors and code hold words such as admin
// for reasons of their own.
func (m *masker) repeats(syntax vars.Syntax, text string) (found []credential.Match) {
	for _, known := range []*secret.Redactor{m.known, &m.earlier} {
		if syntax == vars.Selector {
			known = known.Long()
		}
		if found = append(found, known.Find(text, secret.InCode)...); syntax == vars.Plain {
			found = append(found, known.Find(text, secret.InOutput)...)
		}
	}
	return found
}

func isParameter(name string) bool { return credential.ByName(name, credential.InParameter) != "" }

// keep has later entries mask a credential too.
func (m *masker) keep(value string) {
	if len(value) >= shortestRepeated && !slices.Contains(m.entered, value) && len(m.known.Find(value, secret.InCode)) == 0 {
		m.entered = append(m.entered, value)
	}
}

func (m *masker) hide(value string) string {
	if len(value) >= shortestRepeated {
		m.typed.Add(value)
	}
	return secret.Mask
}

// fromPage masks a text that the page gave, which may repeat what this very command entered.
func (m *masker) fromPage(syntax vars.Syntax, text string) string {
	typed := m.typed.Find(text, secret.InOutput)
	if syntax != vars.Plain {
		typed = m.typed.Find(text, secret.InCode)
	}
	found := credential.Merge(credentialsIn(syntax, text), m.repeats(syntax, text), typed)
	return credential.Replace(text, found, func(credential.Match) string { return secret.Mask })
}

func (m *masker) redact(text string) string { return m.fromPage(vars.Plain, text) }

func (m *masker) address(address string) string { return m.fromPage(vars.URL, address) }

func (m *masker) selector(text string) string {
	masked, _ := m.maskParts(vars.Selector, text)
	return masked
}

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
