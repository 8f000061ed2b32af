package vars

import (
	"regexp"
	"strings"
)

// Syntax is the language of the text that a value goes into. It decides how the value is escaped.
type Syntax string

// The syntaxes of a step's keys.
const (
	Plain    Syntax = ""
	URL      Syntax = "url"
	Selector Syntax = "selector"
	Body     Syntax = "body"
	// FormBody and OtherBody are a Body whose Content-Type says that it is a form, or that it is not.
	FormBody  Syntax = "form body"
	OtherBody Syntax = "other body"
	// Path is where a file is written, and Source where one is read.
	Path   Syntax = "path"
	Source Syntax = "source"
	// Local names something else on this machine, such as a saved login or a browser's flag. No page has a say in it.
	Local Syntax = "local"
	// Regexp is a regular expression, in which a value stands for itself.
	Regexp Syntax = "regexp"
	// Script is JavaScript, which is never substituted.
	Script Syntax = "script"
	// SecretRef is a reference such as env://NAME, which no value may become or extend.
	SecretRef Syntax = "secret"
)

// Expand fills a template in one pass, and gives a string.
func (s Scope) Expand(template Template, syntax Syntax) (Binding, error) {
	var filled Binding
	values, size := make([]any, len(template.Refs)), 0
	for i, ref := range template.Refs {
		bound, err := s.lookupFor(ref, syntax)
		if err == nil {
			size, err = AddSize(size, bound.Value)
		}
		if err != nil {
			return Binding{}, err
		}
		values[i] = bound.Value
		filled.Inherit(bound)
	}
	var (
		text string
		err  error
	)
	switch _, whole := template.Whole(); {
	case syntax == URL:
		text, err = expandURL(template, values)
	case syntax == Selector && !whole:
		text, err = expandSelector(template, values)
	case syntax == Regexp && !whole:
		text = template.join(func(i int) string { return regexp.QuoteMeta(Text(values[i])) })
	case syntax == Path || syntax == Source:
		text, err = s.expandPath(template, values, syntax)
	case (syntax == Body || syntax == FormBody || syntax == OtherBody) && !whole:
		text = expandBody(template, values, syntax)
	default:
		text = template.join(func(i int) string { return Text(values[i]) })
	}
	filled.Value = text
	return filled, err
}

func (s Scope) lookupFor(ref Ref, syntax Syntax) (Binding, error) {
	bound, err := s.Lookup(ref)
	if bound.FromPage && syntax == Local {
		return Binding{}, unsafeValue(ref, "comes from a page, and would choose something on this machine").
			WithHint("write it in the playbook, or pass it with --var")
	}
	return bound, err
}

// join puts spell(i) in the place of each placeholder, in order.
func (t Template) join(spell func(i int) string) string {
	var out strings.Builder
	for i := range t.Refs {
		out.WriteString(t.Literals[i])
		out.WriteString(spell(i))
	}
	out.WriteString(t.Literals[len(t.Refs)])
	return out.String()
}

// quoting follows literal text, to know whether the next value falls inside a quoted string.
type quoting struct {
	marks   string
	escapes bool

	open    byte
	escaped bool // the text so far ends in a backslash that escapes what comes next
}

func (q *quoting) read(literal string) {
	q.escaped = false
	for _, c := range []byte(literal) {
		switch {
		case q.escaped:
			q.escaped = false
		case c == '\\' && q.escapes:
			q.escaped = true
		case q.open == 0 && strings.IndexByte(q.marks, c) >= 0:
			q.open = c
		case c == q.open:
			q.open = 0
		}
	}
}
