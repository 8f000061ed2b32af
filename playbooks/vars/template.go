// Package vars holds a playbook's variables, and puts their values into text so that a value stays a value.
package vars

import (
	"strings"
)

// Ref names a variable, or a part of one: found[orders][0].
type Ref struct {
	Name string
	Keys []string
}

func (r Ref) String() string {
	if len(r.Keys) == 0 {
		return r.Name
	}
	return r.Name + "[" + strings.Join(r.Keys, "][") + "]"
}

// ParseRef reads a placeholder without its braces.
func ParseRef(text string) (Ref, bool) {
	name, rest, indexed := strings.Cut(text, "[")
	if !IsName(name) {
		return Ref{}, false
	}
	if !indexed {
		return Ref{Name: name}, true
	}
	rest, closed := strings.CutSuffix(rest, "]")
	keys := strings.Split(rest, "][")
	for _, key := range keys {
		closed = closed && key != "" && !strings.ContainsAny(key, "[]{}\n")
	}
	return Ref{Name: name, Keys: keys}, closed
}

// Template is text with placeholders. Literals[i] comes before Refs[i], and one more literal ends it.
type Template struct {
	Literals []string
	Refs     []Ref
}

// Parse finds the placeholders in text. Any text is a valid template.
func Parse(text string) Template {
	var (
		template Template
		literal  strings.Builder
	)
	for {
		start, end, ref := nextPlaceholder(text)
		if start < 0 {
			break
		}
		if start > 0 && text[start-1] == '{' && strings.HasPrefix(text[end:], "}") {
			literal.WriteString(text[:start-1])
			literal.WriteString(text[start:end])
			text = text[end+1:]
			continue
		}
		template.Literals = append(template.Literals, literal.String()+text[:start])
		template.Refs = append(template.Refs, ref)
		literal.Reset()
		text = text[end:]
	}
	template.Literals = append(template.Literals, literal.String()+text)
	return template
}

// Escape returns the template that stands for exactly this text.
func Escape(text string) string {
	var out strings.Builder
	for {
		start, end, _ := nextPlaceholder(text)
		if start < 0 {
			return out.String() + text
		}
		out.WriteString(text[:start] + "{" + text[start:end] + "}")
		text = text[end:]
	}
}

// Whole returns the placeholder of a template that has nothing else. Such a template keeps the value's type.
func (t Template) Whole() (Ref, bool) {
	if len(t.Refs) != 1 || t.Literals[0] != "" || t.Literals[1] != "" {
		return Ref{}, false
	}
	return t.Refs[0], true
}

// String shows the template with its placeholders.
func (t Template) String() string {
	return t.join(func(i int) string { return "{" + t.Refs[i].String() + "}" })
}

// MarshalText lets a tree that holds templates be shown as JSON.
func (t Template) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

func nextPlaceholder(text string) (start, end int, ref Ref) {
	start = -1
	for at := range len(text) {
		if text[at] == '{' {
			start = at
		} else if text[at] == '}' && start >= 0 {
			if ref, ok := ParseRef(text[start+1 : at]); ok {
				return start, at + 1, ref
			}
			start = -1
		}
	}
	return -1, -1, Ref{}
}
