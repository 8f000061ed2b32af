package locator

import (
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/suggest"
)

// roles are ARIA's, and those that a view gives to what has none.
const roles = "alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox " +
	"complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid gridcell group " +
	"heading image img insertion link list listbox listitem log main mark marquee math menu menubar menuitem menuitemcheckbox " +
	"menuitemradio meter navigation note option paragraph progressbar radio radiogroup region row rowgroup rowheader scrollbar " +
	"search searchbox sectionfooter sectionheader separator slider spinbutton status strong subscript superscript switch tab table " +
	"tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem " +
	"audio canvas clickable dblclickable draggable focusable scrollable video"

// parseRole reads a role and its filters, as in button[name="Save"][disabled].
func parseRole(text string) (step Step, problem string) {
	role, filters, filtered := strings.Cut(text, "[")
	step = Step{Engine: "role", Role: strings.ToLower(strings.TrimSpace(role))}
	switch {
	case step.Role == "":
		return step, "the role is missing"
	case step.Role == "image":
		step.Role = "img"
	case !slices.Contains(strings.Fields(roles), step.Role):
		if nearest := suggest.Nearest(step.Role, strings.Fields(roles)); nearest != "" {
			return step, "there is no such role; did you mean " + nearest + "?"
		}
		return step, "there is no such role"
	}
	for filtered && problem == "" {
		var rest string
		if rest, problem = step.readFilter(filters); problem == "" && rest != "" && rest[0] != '[' {
			problem = "only filters in brackets can follow a role"
		}
		filters, filtered = strings.CutPrefix(rest, "[")
	}
	return step, problem
}

// readFilter reads up to a filter's closing bracket.
func (s *Step) readFilter(text string) (rest, problem string) {
	const unclosed = `a filter is written as in [name="Save"] or [checked]`
	end := strings.IndexAny(text, "=]")
	if end < 0 {
		return "", unclosed
	}
	key, value := strings.TrimSpace(text[:end]), ""
	if rest = text[end:]; rest[0] == '=' {
		rest = strings.TrimLeft(rest[1:], " ")
		_, length := readPattern(rest)
		if rest != "" && isQuote(rest[0]) {
			_, length, _ = readQuoted(rest)
		}
		if end = strings.IndexByte(rest[length:], ']'); end < 0 {
			return "", unclosed
		}
		value, rest = strings.TrimSpace(rest[:length+end]), rest[length+end:]
	}
	return strings.TrimSpace(rest[1:]), s.addFilter(key, value)
}

func (s *Step) addFilter(key, value string) (problem string) {
	if key == "name" {
		return s.setName(value)
	}
	value, _ = unquote(value)
	_, notNumber := strconv.ParseUint(value, 10, 8)
	switch key {
	case "include-hidden": // hidden matches are always counted
		return ""
	case "level":
		if notNumber != nil {
			return "level takes a number"
		}
	case "checked", "pressed", "selected", "expanded", "disabled":
		if value == "" {
			value = "true"
		}
		if value != "true" && value != "false" && (value != "mixed" || (key != "checked" && key != "pressed")) {
			return key + " takes true or false"
		}
	default:
		return "a role's filters are name, checked, pressed, selected, expanded, disabled and level"
	}
	if s.States == nil {
		s.States = map[string]string{}
	}
	s.States[key] = value
	return ""
}

// setName allows the i or s with which Playwright says whether a quoted name may be a part, in any letter case.
func (s *Step) setName(value string) (problem string) {
	quoted := strings.TrimSpace(strings.TrimRight(value, "is"))
	loose := isQuoted(quoted) && strings.HasSuffix(value, "i")
	if isQuoted(quoted) {
		value = quoted
	}
	name := worded("", value)
	if s.Named || value == "" || (name.Pattern == nil && !name.Exact && strings.ContainsAny(value, `"[]`)) {
		return `a role takes one name, as in [name="Save"]`
	}
	s.Named, s.Value, s.Exact, s.Pattern = true, name.Value, name.Exact && !loose, name.Pattern
	return ""
}
