package playwright

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"tabwire/playbooks"
	"tabwire/playbooks/record"
	"tabwire/playbooks/vars"
	"tabwire/refs/fingerprint"
	"tabwire/refs/locator"
)

const onlyVisible = ".filter({ visible: true })"

// search converts one selector.
type search struct {
	*step
	holes    holes
	recorded fingerprint.Fingerprint // zero unless the selector is the recorded one
	// hidden says that elements which cannot be seen count too.
	hidden bool
}

// patience is how long a search waits for something to match. A check that nothing does must not wait.
func (q *search) patience() string {
	if q.wantsNone {
		return "timeout: 0"
	}
	return option("timeout", q.timeout)
}

// target is the element that the step acts on. Like a playbook, it passes over matches that cannot be seen.
func (s *step) target(key string) string { return s.narrowed(key, false) }

// narrowed adds the step's text and nth to its selector.
func (s *step) narrowed(key string, hidden bool) string {
	code := s.locate(s.get(key), key == "selector", hidden)
	if text := s.arg("text"); text != "" && !hidden && s.Verb.Traits.Has(playbooks.Checks) {
		code = method(code, "filter", object(property("has", method(s.document(), "getByText", text)+onlyVisible)))
	} else if text != "" {
		code = method(code, "filter", object(property("hasText", text)))
	}
	if nth := s.number("nth"); nth != "" {
		code = method(code, "nth", nth)
	}
	return code
}

func (s *step) locate(selector any, isRecorded, hidden bool) string {
	q := &search{step: s, hidden: hidden}
	source := q.holes.punch(selector)
	if isRecorded && json.Unmarshal(s.Fingerprint, &q.recorded) == nil {
		target := record.TargetOf(map[string]any{"selector": source, "text": s.Args.Get("text"), "nth": s.Args.Get("nth")})
		if q.recorded.KinshipWith(target) != fingerprint.Original {
			q.recorded = fingerprint.Fingerprint{}
		}
	}
	parsed, err := locator.Parse(source)
	if err != nil || parsed.Point != nil || parsed.RefNumber() != 0 {
		return s.refuse("its target is a point, a ref or a variable")
	}
	code := s.document()
	// A playbook's search reaches into frames.
	if q.recorded.Role == "" || q.recorded.Frame != "" {
		code += ".frameLocator()"
	}
	for i, part := range parsed.Steps {
		code = q.part(code, part, i == len(parsed.Steps)-1)
	}
	// A search by role leaves out what is hidden by itself, and nth has already chosen.
	if last := parsed.Steps[len(parsed.Steps)-1]; !hidden && last.Engine != "nth" && last.Engine != "role" && !q.namesField(last) {
		code += onlyVisible
	}
	return code
}

func (q *search) words(text string) string { return q.text(q.holes.refill(text), vars.Plain) }

func (q *search) part(scope string, part locator.Step, isLast bool) string {
	exact := ""
	if part.Exact {
		exact = "exact: true"
	}
	switch {
	case part.Engine == "nth":
		return method(scope, "nth", strconv.Itoa(part.Number))
	case part.Engine == "role":
		return q.byRole(scope, part.Role, part)
	case isLast && q.namesField(part):
		part.Named = true
		return q.byRole(scope, q.recorded.Role, part)
	case part.Engine == "testid":
		return method(scope, "getByTestId", q.words(part.Value))
	case part.Engine == "css":
		return q.byCSS(scope, part)
	case part.Engine == "xpath" && strings.Contains(part.Value, holeMark):
		return q.refuse("its XPath holds a variable")
	case part.Engine == "xpath":
		return method(scope, "locator", literal("xpath="+part.Value))
	case part.Engine == "label" && !q.hidden:
		return "(await " + q.call("byLabel", scope, q.words(part.Value), object(exact, q.patience())) + ")"
	case part.Engine == "text" && !part.Exact && !q.hidden && !q.wantsNone:
		return "(await " + q.call("byText", scope, q.words(part.Value), object(q.patience())) + ")"
	}
	name := map[string]string{"text": "getByText", "label": "getByLabel", "placeholder": "getByPlaceholder"}[part.Engine]
	return method(scope, name, q.words(part.Value), object(exact))
}

// namesField reports a label that the recorder took from a field's own name. That may come from a placeholder or a
// style sheet, which only a search by role takes in.
func (q *search) namesField(part locator.Step) bool {
	return part.Engine == "label" && part.Exact && q.recorded.IsControl() && q.recorded.Name == part.Value && q.recorded.Type != "file"
}

func (q *search) byRole(scope, role string, part locator.Step) string {
	var options []string
	switch {
	case !part.Named:
	case part.Exact && part.Value == strings.ToUpper(part.Value) && part.Value != strings.ToLower(part.Value):
		// The capitals may be a style sheet's, which Playwright does not go by.
		options = []string{"name: new RegExp(" + literal("^"+regexp.QuoteMeta(part.Value)+"$") + `, "i")`}
	case part.Exact:
		options = []string{property("name", q.words(part.Value)), "exact: true"}
	default:
		options = []string{property("name", q.words(part.Value))}
	}
	if q.hidden {
		options = append(options, "includeHidden: true")
	}
	return method(scope, "getByRole", q.words(role), object(options...))
}

func (q *search) byCSS(scope string, part locator.Step) string {
	if strings.HasPrefix(part.Value, holeMark) {
		return q.refuse("its selector is a variable")
	}
	var alternatives []string
	for _, chain := range part.CSS {
		alternatives = append(alternatives, q.byChain(scope, chain))
	}
	if plain := method(scope, "locator", q.css(part.Value)); len(part.CSS) > 1 && !strings.Contains(part.Value, ":has-exact-text(") {
		return plain
	}
	code := alternatives[0]
	for _, other := range alternatives[1:] {
		code = method(code, "or", other)
	}
	return code
}

// byChain ends a locator at each compound that has a filter, and goes on from there with another.
func (q *search) byChain(code string, chain []locator.Compound) string {
	css := ""
	for i, compound := range chain {
		switch {
		case i > 0 && compound.Combinator == " ":
			css += " "
		case i > 0 && css == "":
			css = ":scope " + compound.Combinator + " "
		case i > 0:
			css += " " + compound.Combinator + " "
		}
		if css += compound.Selector; i < len(chain)-1 && len(compound.HasText)+len(compound.HasExactText) == 0 && !compound.Visible {
			continue
		}
		code, css = method(code, "locator", q.css(strings.TrimSpace(css))), ""
		for _, text := range compound.HasText {
			code = method(code, "filter", object(property("hasText", q.words(text))))
		}
		// Only this form of Playwright's looks at one run of text, as a playbook's does.
		for _, text := range compound.HasExactText {
			run := literal("text=" + literal(text))
			if strings.Contains(text, holeMark) {
				run = `"text=" + JSON.stringify(` + q.words(text) + ")"
			}
			code = method(code, "filter", object(property("has", method(q.document(), "locator", run))))
		}
		if compound.Visible {
			code += onlyVisible
		}
	}
	return code
}

func (q *search) css(text string) string { return q.text(q.holes.refill(text), vars.Selector) }
