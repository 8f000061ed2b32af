package record

import (
	"cmp"
	"slices"
	"strings"

	"tabwire/playbooks/vars"
	"tabwire/refs"
	"tabwire/refs/forms"
	"tabwire/refs/locator"
)

// formFields masks the Label=value words of a form field by field, and puts a label or selector in the place of each ref.
func (m *masker) formFields(words []string) (logged, secrets []string) {
	var seen []string
	for _, word := range words {
		name, value, _ := forms.CutEntry(word)
		if !slices.Contains(seen, name) {
			seen = append(seen, name)
		}
		written, field := strings.TrimSuffix(word, value), refs.FieldKind{Words: []string{name}}
		if at := slices.Index(seen, name); at < len(m.Fields) {
			field.Hidden = slices.Contains(m.Fields[at].States, "password") || slices.Contains(m.Fields[at].States, "secret")
		}
		for _, mark := range m.Marks {
			if !isMarkOf(mark, name) {
				continue
			}
			if mark.Field != nil {
				field = refs.FieldKind{Hidden: field.Hidden || mark.Field.Hidden, Words: slices.Concat(mark.Field.Words, field.Words)}
			}
			if mark.Target.RefNumber() != 0 && mark.Selector != "" {
				written = fieldName(mark) + "="
			}
		}
		kind := cmp.Or(fieldSecret(&field), SecretName(value))
		if kind != "" {
			m.keep(value)
		}
		if !m.OK || len(m.repeats(vars.Plain, value)) > 0 {
			kind = cmp.Or(kind, "value")
		}
		if kind != "" && value != "" {
			value, secrets = m.hide(value), append(secrets, kind)
		}
		logged = append(logged, written+value)
	}
	return logged, secrets
}

// isMarkOf reports whether a mark came of one of the ways in which form reads a name.
func isMarkOf(mark refs.Mark, name string) bool {
	return slices.Contains([]string{name, "label=" + name, "placeholder=" + name, "[name=" + locator.Quote(name) + "]"}, mark.Target.Source)
}

// fieldName is how form can name a marked field: by its bare label where that is enough.
func fieldName(mark refs.Mark) string {
	name := mark.Traits.Name
	if mark.Selector == "label="+locator.Quote(name) && !strings.ContainsAny(name, `=[\`) {
		return name
	}
	selector := mark.Selector
	if !strings.ContainsAny(selector, "#.[=") {
		selector = "css=" + selector
	}
	return strings.ReplaceAll(selector, "=", `\=`)
}
