package record

import (
	"slices"
	"time"

	"tabwire/internal/origin"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/playbooks/vars"
	"tabwire/refs"
	"tabwire/refs/view"
)

// maxValueBytes bounds one value in the log.
const maxValueBytes = 256 << 10

// Command is all that is known of a command that has run, secrets included.
type Command struct {
	// Entry has the facts that need no work: the action, its outcome and its tab.
	Entry
	// Acts and Enters are its verb's.
	Acts, Enters bool
	Given        []Arg
	Marks        []refs.Mark
	// Fields are those that a form set, in order.
	Fields []view.Control
	// Prompt is the question of a dialog that it answered with text.
	Prompt string
	// SecretHeaders are those that it was given by reference. A step takes them as variables.
	SecretHeaders []secret.Header
	// Earlier are the credentials that commands before it entered in the same browser.
	Earlier []string
}

// Arg is an argument or flag that was given. Its value is a string, a []string, a bool or a number.
type Arg struct {
	Name   string
	Syntax vars.Syntax
	Value  any
	// Typed says that it is free text which may be entered into a field.
	Typed bool
}

// Logged returns what the log may keep of the command, and the credentials that it entered, which are the Earlier of
// those that follow. known holds the secrets that were given by reference.
func (c Command) Logged(known *secret.Redactor) (entry Entry, entered []string) {
	m := newMasker(c, known)
	entry = c.Entry
	entry.Time, entry.Args = time.Now().Truncate(time.Millisecond), map[string]any{}
	for _, arg := range c.Given {
		value, names := m.mask(arg)
		if text := vars.Text(value); len(text) > maxValueBytes {
			value, entry.Lacks = quote.Clip(text, shownValueLimit), "its "+arg.Name+" was too long for the log"
		}
		entry.set(arg.Name, value, names)
	}
	for _, header := range c.SecretHeaders {
		lines, _ := entry.Args["header"].([]string)
		entry.set("header", append(lines, header.Name+": "+header.Prefix+secret.Mask), append(entry.Masked["header"], variableName(header.Name)))
	}
	for _, arg := range c.Given {
		if arg.Syntax == vars.Selector && entry.Masked[arg.Name] == nil {
			c.makeDurable(&entry, arg)
			// The page may show a secret in the text by which an element is found.
			arg.Value = entry.Args[arg.Name]
			value, names := m.mask(arg)
			entry.set(arg.Name, value, names)
		}
	}
	for _, mark := range c.Marks {
		if mark.Target.Source == "" {
			entry.Focus = m.selector(mark.Selector)
		}
		if site := origin.Of(mark.URL); site != "" && mark.Field != nil && !slices.Contains(entry.Origins, site) {
			entry.Origins = append(entry.Origins, site)
		}
	}
	entry.Page, entry.URL = m.address(entry.Page), m.address(entry.URL)
	c.maskEvidence(&entry, m)
	if entry.Fingerprint != nil {
		entry.Fingerprint = m.fingerprint(*entry.Fingerprint)
		if traits := vars.JSON(entry.Fingerprint); m.selector(traits) != traits {
			entry.Fingerprint = nil // Masked, it would refuse the very element.
		}
	}
	return entry, m.entered
}
