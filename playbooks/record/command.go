package record

import (
	"slices"
	"strings"
	"time"

	"tabwire/internal/origin"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/playbooks/vars"
	"tabwire/refs"
	"tabwire/refs/fingerprint"
	"tabwire/refs/locator"
	"tabwire/refs/view"
)

// maxValueBytes bounds one value in the log.
const maxValueBytes = 256 << 10

// Command is all that is known of a command that has run, secrets included.
type Command struct {
	// Entry has the facts that need no work: the action, its outcome and its tab.
	Entry
	Acts  bool
	Given []Arg
	Marks []refs.Mark
	Seen  *view.View // what it showed afterwards, if anything
	// Fields are those that a form set, in order.
	Fields []view.Control
	// Prompt is the question of a dialog that it answered with text.
	Prompt string
}

// Arg is an argument or flag that was given. Its value is a string, a []string, a bool or a number.
type Arg struct {
	Name   string
	Syntax vars.Syntax
	Value  any
	// Typed says that it is free text which may be entered into a field.
	Typed bool
}

// Logged returns what the log may keep of the command. known holds the secrets that the process knows of.
func (c Command) Logged(known *secret.Redactor) Entry {
	m := masker{Command: c, known: known}
	entry := c.Entry
	entry.Time, entry.Args = time.Now().Truncate(time.Millisecond), map[string]any{}
	for _, arg := range c.Given {
		value, names := m.mask(arg)
		if text := vars.Text(value); len(text) > maxValueBytes {
			value, entry.Lacks = quote.Clip(text, shownValueLimit), "its "+arg.Name+" was too long for the log"
		}
		if entry.Args[arg.Name] = value; len(names) > 0 {
			if entry.Masked == nil {
				entry.Masked = map[string][]string{}
			}
			entry.Masked[arg.Name] = names
		}
	}
	for _, arg := range c.Given {
		if arg.Syntax == vars.Selector && entry.Masked[arg.Name] == nil {
			c.makeDurable(&entry, arg)
		}
	}
	for _, mark := range c.Marks {
		if mark.Target.Source == "" {
			entry.Focus = mark.Selector
		}
		if site := origin.Of(mark.URL); site != "" && mark.Field != nil && !slices.Contains(entry.Origins, site) {
			entry.Origins = append(entry.Origins, site)
		}
	}
	entry.Page, entry.URL = m.address(entry.Page), m.address(entry.URL)
	if confirmation := confirmationIn(c.Seen); m.redact(confirmation) == confirmation {
		entry.Confirmation = confirmation
	}
	if entry.Fingerprint != nil {
		entry.Fingerprint = m.fingerprint(*entry.Fingerprint)
	}
	return entry
}

// makeDurable replaces the targets of one key by the selectors that were captured for them.
func (c Command) makeDurable(entry *Entry, arg Arg) {
	replace := func(source string) (string, *refs.Mark) {
		at := slices.IndexFunc(c.Marks, func(mark refs.Mark) bool { return mark.Target.Source == source })
		if at >= 0 && c.Marks[at].Selector != "" {
			return c.Marks[at].Selector, &c.Marks[at]
		}
		parsed, _ := locator.Parse(source)
		if parsed.RefNumber() != 0 && entry.OK {
			entry.Lacks = "its ref " + source + " meant no single element"
		}
		if at < 0 || parsed.Point != nil {
			return source, nil
		}
		return source, &c.Marks[at]
	}
	// A check gets no fingerprint: one that passed on a similar element would check nothing.
	isCheck := c.Action == "assert" || c.Action == "wait"
	switch value := arg.Value.(type) {
	case []string:
		durable := make([]string, len(value))
		for i, source := range value {
			durable[i], _ = replace(source)
		}
		entry.Args[arg.Name] = durable
	case string:
		selector, mark := replace(value)
		if entry.Args[arg.Name] = selector; mark != nil && arg.Name == "selector" && !isCheck && c.mustRecognise(mark) {
			entry.Fingerprint, entry.Outline = &mark.Traits, fingerprint.OutlineOf(mark.Sketch)
		}
		if mark != nil && selector != value && mark.Target.Nth != nil {
			delete(entry.Args, "nth")
		}
		// A check's text is what it looks for, and does not just narrow the search.
		if mark != nil && selector != value && mark.Target.Text != "" && !isCheck {
			delete(entry.Args, "text")
		}
		if parsed, _ := locator.Parse(value); parsed.RefNumber() != 0 && len(parsed.Steps) == 1 && arg.Name == "selector" {
			if entry.Ref = locator.Ref(parsed.RefNumber()).Source; mark == nil {
				entry.Args[arg.Name] = entry.Ref
			}
		}
	}
}

// mustRecognise is false for text that is only read or scrolled, as what it says is expected to change.
func (c Command) mustRecognise(mark *refs.Mark) bool {
	return mark.Traits.IsControl() || (mark.Traits.Role != "" && c.Acts && c.Action != "scroll")
}

// Words that a message has when it confirms something, and when it does not.
const (
	successWords = "saved sent added created updated deleted removed placed submitted confirmed complete completed " +
		"success successful successfully thank thanks welcome done uploaded copied published received"
	doubtWords = "not no error failed failure invalid incorrect wrong required cannot unable must please try missing " +
		"loading saving sending processing wait"
)

// confirmationIn finds a message that an action brought up, and returns the part of it that will be the same next time.
func confirmationIn(seen *view.View) string {
	const longest = 120
	if seen == nil {
		return ""
	}
	for _, line := range seen.Lines {
		live := line.Kind == "alert" || line.Kind == "status"
		if len(line.Parts) == 0 || line.Parts[0].IsControl() || (line.Mark == "" && (seen.Changes || !live)) {
			continue
		}
		text := line.Parts[0].Text
		has := func(list string) bool {
			return slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool {
				return slices.Contains(strings.Fields(list), strings.Trim(word, ".,:;!…"))
			})
		}
		if len(text) <= longest && line.Kind != "row" && !has(doubtWords) && (has(successWords) || (live && seen.Changes)) {
			return steadyPart(text)
		}
	}
	return ""
}

// steadyPart is the longest run of words without a digit.
func steadyPart(text string) (longest string) {
	var run []string
	for word := range strings.FieldsSeq(text) {
		if run = append(run, word); strings.ContainsAny(word, "0123456789|…") {
			run = nil
		}
		if joined := strings.Join(run, " "); len(joined) > len(longest) {
			longest = joined
		}
	}
	return longest
}
