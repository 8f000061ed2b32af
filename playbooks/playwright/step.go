package playwright

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"tabwire/playbooks"
	"tabwire/playbooks/record"
	"tabwire/playbooks/vars"
)

// place is the tab and frame that a step inherits, as code.
type place struct{ tab, frame string }

// step is one being converted. A key that no conversion reads makes it an omission, and so does a key that verbs gain later.
type step struct {
	*exporter
	*playbooks.Step
	place

	read    []string
	problem string
	// timeout is the step's own, as code, or "".
	timeout string
	// wantsNone says that it checks that nothing matches.
	wantsNone bool
}

func (x *exporter) begin(source *playbooks.Step, at place) *step {
	s := &step{exporter: x, Step: source, place: at}
	if session := s.get("session"); session != nil && session != "default" {
		x.usesTabs, s.tab = true, "(tabs["+x.text(session, vars.Plain)+"] ??= await context.newPage())"
	}
	if frame := s.arg("frame"); frame != "" {
		s.frame = frame
	}
	s.tab, s.timeout = cmp.Or(s.tab, "page"), s.milliseconds("timeout")
	return s
}

func (x *exporter) steps(sources []*playbooks.Step, at place) (lines []string) {
	for _, source := range sources {
		if source.Note != "" {
			lines = append(lines, comment(source.Note))
		}
		lines = append(lines, x.step(source, at)...)
	}
	return lines
}

func (x *exporter) step(source *playbooks.Step, at place) []string {
	s := x.begin(source, at)
	omission := Omission{File: filepath.Base(x.book.Path), Step: s.Number, Action: s.Action}
	if slices.Contains([]string{"snapshot", "console", "status", "show", "devtools"}, s.Verb.Name) && s.Output == "" {
		omission.Reason = "it only shows something"
		x.Omissions = append(x.Omissions, omission)
		return []string{comment(omission.String())}
	}
	lines := s.guarded(s.expecting(s.convert()))
	if x.acted = x.acted || s.Verb.Name != "emulate"; s.finish() == "" {
		return lines
	}
	omission.Reason, omission.Fails = s.problem, true
	x.Omissions = append(x.Omissions, omission)
	return []string{x.call("notConverted", literal(omission.String())) + ";"}
}

// finish returns why the step cannot be converted, or "".
func (s *step) finish() string {
	for _, arg := range s.Args {
		if !slices.Contains(s.read, arg.Key.Name) {
			s.refuse("its " + arg.Key.Name + " has no equal")
		}
	}
	if s.Login != nil {
		s.refuse("its on_auth_required has no equal")
	}
	return s.problem
}

func (s *step) refuse(why string) string {
	s.problem = cmp.Or(s.problem, why)
	return ""
}

func (s *step) convert() []string {
	if lines, isControl := s.control(); isControl {
		return lines
	}
	if s.Verb.Traits.Has(playbooks.Checks) {
		if s.Output != "" {
			s.refuse("its output has no equal")
		}
		return s.checks()
	}
	if value := s.reading(); value != "" {
		return []string{s.assign("await " + value)}
	}
	calls := s.action()
	if s.Output != "" {
		s.refuse("its output has no equal")
	}
	for i, call := range calls {
		calls[i] = "await " + call + ";"
	}
	return calls
}

func (s *step) assign(value string) string {
	if s.Output == "" {
		return value + ";"
	}
	return member("vars", s.Output) + " = " + value + ";"
}

// expecting wraps a step in what it expects of the site. One that leaves the page first waits for earlier writes.
func (s *step) expecting(lines []string) []string {
	dialog, text := s.arg("dialog"), s.arg("dialog_text")
	if text != "" {
		dialog = `"accept"`
	}
	expected := []string{option("dialog", dialog), option("text", text)}
	if s.flag(record.ExpectWriteKey) {
		expected = append(expected, "write: true")
	}
	if !slices.Contains(s.read, record.ExpectStatusKey) && s.Args.Get(record.ExpectStatusKey) != nil {
		expected = append(expected, property("statuses", s.statuses()))
	}
	// What an optional step fails by is no failure of the test.
	if object(expected...) == "" && !s.Optional && s.Retry == 0 {
		if s.acted && s.Verb.Traits.Has(playbooks.Opens|playbooks.Reloads) {
			return append([]string{"await site.settle();"}, lines...)
		}
		return lines
	}
	return block("await site.expecting("+cmp.Or(object(expected...), "{}")+", async () => {", lines, "});")
}

func (s *step) statuses() string {
	var statuses []string
	for _, status := range s.list(record.ExpectStatusKey) {
		statuses = append(statuses, s.numberOf(status))
	}
	return array(statuses)
}

// guarded adds retry, optional and if.
func (s *step) guarded(lines []string) []string {
	if s.Retry > 0 {
		s.helpers["retrying"] = true
		lines = block(fmt.Sprintf("await retrying(%d, async () => {", s.Retry), lines, "});")
	}
	if s.Optional {
		lines = block("try {", lines, "} catch { /* The step is optional. */ }")
	}
	if s.Retry > 0 || s.Optional {
		lines = append([]string{"await site.settle();"}, lines...)
	}
	if s.If != nil {
		lines = block("if ("+s.condition(s.If)+") {", lines, "}")
	}
	return lines
}

func (s *step) get(key string) any {
	s.read = append(s.read, key)
	return s.Args.Get(key)
}

// arg is a key's value as code for a string, or "" if the step does not have it.
func (s *step) arg(key string) string {
	value := s.get(key)
	if value == nil {
		return ""
	}
	return s.text(value, s.keyOf(key).Syntax)
}

func (s *step) keyOf(name string) *playbooks.Key {
	return s.Args[slices.IndexFunc(s.Args, func(arg playbooks.Arg) bool { return arg.Key.Name == name })].Key
}

// fixed is the value of a key that decides what code is written, and so can hold no variable.
func (s *step) fixed(key string) string {
	value := s.get(key)
	if playbooks.HasPlaceholders(value) {
		return s.refuse("its " + key + " holds a variable")
	}
	if value == nil {
		return ""
	}
	return vars.Text(value)
}

func (s *step) flag(key string) bool {
	if s.fixed(key) == "" {
		return false
	}
	on, _ := s.keyOf(key).Convert(s.get(key)) // The playbook is valid.
	return on == true
}

func (s *step) number(key string) string {
	if s.get(key) == nil {
		return ""
	}
	return s.numberOf(s.get(key))
}

func (s *step) numberOf(value any) string {
	if number, err := strconv.ParseFloat(strings.TrimSpace(vars.Text(value)), 64); err == nil {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return "Number(" + s.text(value, vars.Plain) + ")"
}

func (s *step) milliseconds(key string) string {
	if s.fixed(key) == "" {
		return ""
	}
	converted, _ := s.keyOf(key).Convert(s.get(key))
	duration, _ := converted.(time.Duration)
	return strconv.FormatInt(max(duration.Milliseconds(), 1), 10)
}

// list reads a key that takes one value or several.
func (s *step) list(key string) []any {
	switch value := s.get(key).(type) {
	case nil:
		return nil
	case []any:
		return value
	case map[string]any:
		s.refuse("its " + key + " is a mapping")
		return nil
	default:
		return []any{value}
	}
}

func (s *step) texts(key string) (texts []string) {
	for _, item := range s.list(key) {
		texts = append(texts, s.text(item, s.keyOf(key).Syntax))
	}
	return texts
}

// document is the step's frame, or else its tab.
func (s *step) document() string {
	if s.frame == "" {
		return s.tab
	}
	return "(await " + s.call("frameOf", s.tab, s.frame) + ")"
}

// options are those of a call, with the step's time.
func (s *step) options(properties ...string) string {
	return object(append(properties, option("timeout", s.timeout))...)
}
