package devtools

import (
	"slices"
	"strings"
	"unicode"

	"tabwire/refs/locator"
)

// element is what a recording's alternative selectors say of one element.
type element struct {
	name, role       string // from the accessibility tree
	tag              string
	css, text, xpath string
}

func describe(chains []chain) (found element) {
	for _, parts := range chains {
		if len(parts) == 0 {
			continue
		}
		last := parts[len(parts)-1]
		switch kind, rest, _ := strings.Cut(last, "/"); kind {
		case "aria":
			// A name that needs its ancestors to be unique is of no use alone.
			if len(parts) == 1 {
				name, role, _ := strings.Cut(rest, `[role="`)
				found.name, found.role = strings.TrimSpace(name), strings.TrimSuffix(role, `"]`)
			}
		case "text":
			found.text = rest
		case "xpath":
			if len(parts) == 1 {
				found.xpath = rest
			}
			found.noteTag(rest[strings.LastIndex(rest, "/")+1:])
		default:
			if found.css == "" { // Our CSS reaches into shadow roots, so a chain is a list of descendants.
				found.css = strings.ReplaceAll(strings.Join(parts, " "), "pierce/", "")
				found.noteTag(found.css[strings.LastIndex(found.css, " ")+1:])
			}
		}
	}
	return found
}

func (e *element) noteTag(step string) {
	if end := strings.IndexAny(step, "[.#:"); end >= 0 {
		step = step[:end]
	}
	if slices.Contains([]string{"a", "button", "select", "input", "textarea"}, step) {
		e.tag = step
	}
}

// selector picks the most durable way to name the element. A field is one that takes a value.
func (e element) selector(field bool) string {
	role := e.role
	if role == "" {
		role = map[string]string{"a": "link", "button": "button"}[e.tag]
	}
	switch {
	case strings.HasPrefix(e.css, "[data-"):
		return e.css
	case e.name != "" && field:
		return "label=" + locator.Quote(e.name)
	case e.name != "" && slices.Contains([]string{"link", "button", "checkbox", "radio", "tab", "menuitem", "option", "textbox"}, role):
		return "role=" + role + "[name=" + locator.Quote(e.name) + "]"
	case e.css != "" && (e.text == "" || !hasGeneratedID(e.css)):
		return e.css
	case e.text != "" && strings.ContainsAny(e.text, `"'>`):
		return "text=" + locator.Quote(e.text)
	case e.text != "":
		return "text=" + e.text // Unquoted, since the recorder keeps only as much of the text as makes it unique.
	case e.xpath != "":
		return "xpath=" + e.xpath
	case e.name != "":
		return "text=" + locator.Quote(e.name)
	}
	return ""
}

func hasGeneratedID(css string) bool {
	_, id, _ := strings.Cut(css, "#")
	id, _, _ = strings.Cut(id, " ")
	return strings.ContainsFunc(id, unicode.IsDigit)
}
