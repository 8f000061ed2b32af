package playwright

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// checks converts assert, wait and a condition.
func (s *step) checks() (lines []string) {
	if pause := s.pause(); pause != "" {
		return []string{"await " + method(s.tab, "waitForTimeout", pause) + ";"}
	}
	if s.Verb.Traits.Has(playbooks.Waits) {
		s.timeout = cmp.Or(s.timeout, "30_000")
	}
	c := check{step: s, not: s.flag("not")}
	c.pattern, c.patternIn = s.pattern()
	lines = slices.Concat(c.ofAddress(), c.ofTitle())
	if s.Args.Get("selector") != nil {
		lines = append(lines, c.ofElement()...)
	} else {
		lines = append(lines, c.ofPageText()...)
	}
	if s.Args.Get("js") != nil {
		value := "await " + s.script()
		if !c.not {
			value += ".catch(() => false)"
		}
		lines = append(lines, c.eventually(value))
	}
	if len(lines) == 0 {
		s.refuse("it has no condition that a test can check")
	}
	return lines
}

func (s *step) pause() string {
	if duration, err := time.ParseDuration(s.Args.Text("selector")); err == nil && s.Verb.Traits.Has(playbooks.Waits) {
		s.get("selector")
		return strconv.FormatInt(duration.Milliseconds(), 10)
	}
	return s.milliseconds("ms")
}

// check is a step that requires something.
type check struct {
	*step
	not bool
	// pattern is its regular expression as code, or "", and patternIn says where that looks.
	pattern, patternIn string
}

// goOnlySyntax finds what JavaScript's regular expressions lack, or read otherwise.
const goOnlySyntax = `\(\?[^:]|\[:|\\[AzQpPCa]|\\x\{`

func (s *step) pattern() (code, in string) {
	source, in := s.fixed("regex"), s.fixed("in")
	if source == "" {
		return "", ""
	}
	if attribute := s.fixed("attr"); in == "" && attribute != "" && !strings.Contains(attribute, "=") {
		in = "attribute"
	}
	flags := ""
	if rest, ignoresCase := strings.CutPrefix(source, "(?i)"); ignoresCase {
		source, flags = rest, `, "i"`
	}
	if regexp.MustCompile(goOnlySyntax).MatchString(source) {
		s.refuse("JavaScript would read its regular expression otherwise")
	}
	return "new RegExp(" + literal(source) + flags + ")", cmp.Or(in, "text")
}

func (c check) expect(subject, matcher string, args ...string) string {
	if c.not {
		matcher = strings.TrimPrefix("not."+matcher, "not.not.")
	}
	return "await " + method("expect("+subject+")", matcher, append(args, c.options())...) + ";"
}

// eventually takes a value that throws for no answer, so that neither it nor its opposite holds.
func (c check) eventually(value string) string {
	matcher := "toBeTruthy"
	if c.not {
		matcher = "toBeFalsy"
	}
	return "await " + c.call("eventually", "async () => "+method("expect("+value+")", matcher), c.options()) + ";"
}

func (c check) ofAddress() (lines []string) {
	if c.patternIn == "url" {
		lines = append(lines, c.eventually(c.pattern+".test("+c.document()+".url())"))
	}
	like := c.get("url")
	if like == nil {
		return lines
	}
	fits := c.call("urlLike", c.text(like, vars.Plain))
	if c.frame == "" {
		return append(lines, c.expect(c.tab, "toHaveURL", fits))
	}
	return append(lines, c.eventually(fits+"("+c.document()+".url())"))
}

func (c check) ofTitle() (lines []string) {
	title := "await " + c.document() + ".title()"
	if part := c.arg("title"); part != "" {
		lines = append(lines, c.eventually(method(c.call("fold", title), "includes", c.call("fold", part))))
	}
	if c.patternIn == "title" {
		lines = append(lines, c.eventually(c.pattern+".test("+title+")"))
	}
	return lines
}

func (c check) ofPageText() (lines []string) {
	expectText := func(text string, not bool) {
		options := c.options()
		if not {
			options = c.options("not: true")
		}
		lines = append(lines, "await "+c.call("expectText", c.document(), text, options)+";")
	}
	if text := c.arg("text"); text != "" {
		expectText(text, c.not != isAbsence(c.fixed("state")))
	}
	if c.patternIn == "text" {
		expectText(c.pattern, c.not)
	}
	return lines
}

func isAbsence(state string) bool { return state == "hidden" || state == "detached" }

// presence holds of any match, or of none.
func (c check) presence(target, state string) string {
	switch {
	case isAbsence(state):
		return c.expect(target, "toHaveCount", "0")
	case state == "attached":
		return c.expect(target+".first()", "toBeAttached")
	}
	return c.expect(target+".first()", "toBeVisible")
}

func (c check) ofElement() []string {
	state, count := c.fixed("state"), c.number("count")
	if c.not && c.Args.Get("text") != nil {
		c.refuse("the opposite of a target's text has no equal")
	}
	c.wantsNone = count == "0" || isAbsence(state) != c.not
	target := c.narrowed("selector", state == "attached" || state == "detached" || (count != "" && state != "visible"))
	if count != "" {
		return []string{c.expect(target, "toHaveCount", count)}
	}
	lines := c.ofContent(target)
	matchers := map[string]string{"enabled": "toBeEnabled", "disabled": "toBeDisabled", "checked": "toBeChecked", "unchecked": "not.toBeChecked"}
	switch {
	case matchers[state] != "":
		return append(lines, c.expect(target, matchers[state]))
	case !slices.Contains([]string{"", "visible", "attached", "hidden", "detached"}, state):
		c.refuse("its state has no equal")
	case len(lines) == 0 || (state != "" && !c.not):
		lines = append(lines, c.presence(target, state))
	}
	return lines
}

func (c check) ofContent(target string) (lines []string) {
	if value := c.arg("value"); value != "" {
		lines = append(lines, c.expect(target, "toHaveValue", value))
	}
	switch name, value, hasValue := strings.Cut(c.fixed("attr"), "="); {
	case c.patternIn == "attribute":
		lines = append(lines, c.expect(target, "toHaveAttribute", literal(strings.TrimSpace(name)), c.pattern))
	case hasValue:
		lines = append(lines, c.expect(target, "toHaveAttribute", literal(strings.TrimSpace(name)), literal(value)))
	case name != "":
		lines = append(lines, c.expect(target, "toHaveAttribute", literal(strings.TrimSpace(name))))
	}
	switch c.patternIn {
	case "value":
		lines = append(lines, c.expect(target, "toHaveValue", c.pattern))
	case "text":
		// Of a target that is missing, the opposite does not hold either.
		matches := "(await " + target + ".allInnerTexts()).some((text) => " + c.pattern + ".test(text.trim()))"
		lines = append(lines, check{step: c.step}.presence(target, ""), c.eventually(matches))
	}
	return lines
}

// script runs the step's JavaScript. As in a playbook, the page gets no secret that the script does not name.
func (s *step) script() string {
	source := s.fixed("js")
	var named []string
	for _, name := range vars.NamedIn(source) {
		named = append(named, property(name, member("vars", name)))
	}
	args := s.pairs("arg", "=")
	if args != "" {
		return s.call("run", s.document(), literal(source), cmp.Or(object(named...), "{}"), args)
	}
	return s.call("run", s.document(), literal(source), object(named...))
}
