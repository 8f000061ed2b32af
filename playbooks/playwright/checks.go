package playwright

import (
	"cmp"
	"strconv"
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
	if pattern := s.get("url"); pattern != nil {
		fits := s.call("urlLike", s.text(pattern, vars.Plain))
		if s.frame == "" {
			lines = append(lines, s.expect(s.tab, "toHaveURL", fits))
		} else {
			lines = append(lines, s.eventually(fits+"("+s.document()+".url())"))
		}
	}
	if s.Args.Get("selector") != nil {
		lines = append(lines, s.elementChecks()...)
	} else if text := s.arg("text"); text != "" {
		lines = append(lines, s.presence(method(s.document()+".frameLocator()", "getByText", text)+onlyVisible, s.fixed("state")))
	}
	if s.Args.Get("js") != nil {
		lines = append(lines, s.eventually("await "+s.script()+".catch(() => false)"))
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

func (s *step) expect(subject, matcher string, args ...string) string {
	return "await " + method("expect("+subject+")", matcher, append(args, s.options())...) + ";"
}

func (s *step) eventually(value string) string {
	return "await " + method("expect", "poll", "async () => "+value, s.options()) + ".toBeTruthy();"
}

// presence holds of any match, or of none.
func (s *step) presence(target, state string) string {
	switch state {
	case "hidden", "detached":
		return s.expect(target, "toHaveCount", "0")
	case "attached":
		return s.expect(target+".first()", "toBeAttached")
	}
	return s.expect(target+".first()", "toBeVisible")
}

func (s *step) elementChecks() (lines []string) {
	state, count := s.fixed("state"), s.number("count")
	target := s.narrowed("selector", state == "attached" || state == "detached" || (count != "" && state != "visible"))
	if count != "" {
		return []string{s.expect(target, "toHaveCount", count)}
	}
	if value := s.arg("value"); value != "" {
		lines = append(lines, s.expect(target, "toHaveValue", value))
	}
	matchers := map[string]string{"enabled": "toBeEnabled", "disabled": "toBeDisabled", "checked": "toBeChecked", "unchecked": "not.toBeChecked"}
	switch state {
	case "", "visible", "attached", "hidden", "detached":
		if len(lines) == 0 || state != "" {
			lines = append(lines, s.presence(target, state))
		}
	default:
		if matchers[state] == "" {
			s.refuse("its state has no equal")
		}
		lines = append(lines, s.expect(target, matchers[state]))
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
