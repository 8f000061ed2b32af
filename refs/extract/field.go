package extract

import (
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/locator"
)

// Field is a column that was asked for by name.
type Field struct {
	Name      string         `json:"-"`
	Steps     []locator.Step `json:"steps,omitempty"`
	Relative  string         `json:"relative,omitempty"` // in place of Steps, a search that starts at the row
	Attribute string         `json:"attribute,omitempty"`
}

// ParseFields reads each name=SELECTOR[@attribute]. A selector that is "." or left out means the row itself.
func ParseFields(specs []string) ([]Field, error) {
	var fields []Field
	for _, spec := range specs {
		field, err := parseField(spec)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(fields, func(other Field) bool { return other.Name == field.Name }) {
			return nil, fault.New("bad_field", "two fields are named %s", quote.Text(field.Name)).WithHint("give each --field a name of its own")
		}
		fields = append(fields, field)
	}
	return fields, nil
}

func parseField(spec string) (Field, error) {
	name, selector, _ := strings.Cut(spec, "=")
	field, selector := Field{Name: strings.TrimSpace(name)}, strings.TrimSpace(selector)
	if field.Name == "" || selector == "" || strings.Contains(name, "[") {
		return field, fault.New("bad_field", "%s is not name=SELECTOR", quote.Text(spec)).WithHint("write it as in --field title=h3 --field url=a@href")
	}
	if at := strings.LastIndex(selector, "@"); at >= 0 && isAttributeName(selector[at+1:]) && !strings.HasSuffix(selector[:at], `\`) {
		selector, field.Attribute = strings.TrimRight(selector[:at], "/ "), selector[at+1:]
	}
	switch {
	case selector == "" || selector == ".":
	case strings.HasPrefix(selector, "xpath=") || strings.HasPrefix(selector, ":scope"):
		field.Relative = selector
	case strings.HasPrefix(selector, "./") || strings.HasPrefix(selector, "//"):
		field.Relative = "xpath=" + selector
	case selector[0] == '>':
		field.Relative = ":scope " + selector
	default:
		parsed, err := locator.Parse(selector)
		if err == nil && (parsed.Point != nil || parsed.RefNumber() != 0) {
			err = fault.New("bad_field", "%s names one element, and a field needs one in each row", quote.Text(selector)).WithHint("use CSS, as in --field title=h3")
		}
		field.Steps = parsed.Steps
		return field, err
	}
	return field, nil
}

func isAttributeName(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_:", r)
	})
}
