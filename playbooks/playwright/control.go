package playwright

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// control converts the actions that a playbook's engine carries out itself.
func (s *step) control() (lines []string, isControl bool) {
	switch s.Verb.Name {
	case playbooks.Group:
		return s.steps(s.Steps, s.place), true
	case playbooks.ForEach:
		items := s.get("items")
		if name, isName := items.(string); isName && vars.IsName(name) {
			items = vars.Parse("{" + name + "}")
		}
		head := "for (" + member("vars", s.fixed("var")) + " of " + s.call("asList", s.value(items)) + ") {"
		return s.loop(head, nil), true
	case playbooks.Repeat:
		rounds := s.number("max")
		var end []string
		if s.Until != nil {
			end = []string{"if (" + s.condition(s.Until) + ") break;", "if (round >= " + rounds + `) throw new Error("the loop's condition never held");`}
		}
		return s.loop("for (let round = 1; round <= "+rounds+"; round++) {", end), true
	case playbooks.Set:
		values, _ := s.get("vars").(map[string]any)
		if name := s.fixed("var"); name != "" {
			values = map[string]any{name: s.get("value")}
		}
		return []string{"Object.assign(vars, " + s.value(values) + ");"}, true
	case playbooks.Invoke:
		return []string{s.invoke()}, true
	case playbooks.Fail:
		return []string{"throw new Error(" + s.arg("message") + ");"}, true
	case "follow":
		s.usesTabs, s.helpers["watchPopups"] = true, true
		return []string{s.assign("tabs[" + s.arg("name") + "] = await nextPopup()")}, true
	}
	return nil, false
}

func (s *step) loop(head string, end []string) []string {
	body := s.steps(s.Steps, s.place)
	if s.Output == "" {
		return block(head, append(body, end...), "}")
	}
	body = append(body, member("vars", s.Output)+".push("+outputsIn(s.Steps)+");")
	return append([]string{s.assign("[]")}, block(head, append(body, end...), "}")...)
}

func (s *step) invoke() string {
	s.get("playbook")
	if s.frame != "" {
		s.refuse("it runs a playbook inside a frame")
	}
	if !slices.Contains(s.books, s.Invokes) {
		s.books = append(s.books, s.Invokes)
	}
	passed, _ := s.get("vars").(map[string]any)
	given := []string{"inherited_base_url: vars.base_url"}
	for _, name := range slices.Sorted(maps.Keys(passed)) {
		given = append(given, property(name, s.value(passed[name])))
	}
	return s.assign(fmt.Sprintf("await playbook%d(%s, %s)", slices.Index(s.books, s.Invokes), s.tab, object(given...)))
}

func (s *step) condition(condition *playbooks.Condition) string {
	var code string
	if condition.Check == nil {
		code = s.call("isTrue", reference(condition.Var))
	} else {
		check := s.begin(condition.Check, s.place)
		// Without a time of its own a condition looks once, which Playwright has no word for.
		check.timeout = cmp.Or(check.timeout, "100")
		code = "await " + s.call("holds", "async () => { "+strings.Join(check.checks(), " ")+" }")
		if problem := check.finish(); problem != "" {
			s.refuse("in its condition, " + problem)
		}
	}
	if condition.Negated {
		return "!" + code
	}
	return code
}
