package locator

import (
	"slices"
	"strings"
)

// takePseudoClass consumes one that the script matches itself. Any other is left to the browser.
func (p *cssParser) takePseudoClass(rest string) (taken int, problem string) {
	name := rest[:1+len(rest[1:])-len(strings.TrimLeft(rest[1:], ":-abcdefghijklmnopqrstuvwxyz"))]
	if at := strings.IndexByte(name[1:], ':'); at > 0 {
		name = name[:at+1]
	}
	argument, closed := bracketed(rest[len(name):])
	taken = len(name) + len(argument) + len("()")
	switch name {
	case ":visible":
		p.compound.Visible, p.compound.Extended = true, true
		return len(name), ""
	case ":has-text", ":has-exact-text", ":text", ":text-is", ":text-matches":
		return taken, p.takeText(name, argument)
	case ":has", ":is", ":where", ":not":
		if closed {
			return p.takeList(name, argument, taken)
		}
	case ":nth-match", ":near", ":above", ":below", ":left-of", ":right-of", ":light":
		return 0, name + " is not supported; use >> between steps, or nth="
	}
	if strings.HasPrefix(name, "::") {
		return 0, "a pseudo-element is no element"
	}
	return 0, ""
}

// bracketed returns what stands between the round brackets that text starts with.
func bracketed(text string) (inner string, closed bool) {
	for at, depth := 0, 0; at < len(text) && text[0] == '('; at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case isQuote(c):
			_, length, _ := readQuoted(text[at:])
			at += max(length-1, 0)
		case c == '(':
			depth++
		case c == ')':
			if depth--; depth == 0 {
				return text[1:at], true
			}
		}
	}
	return "", false
}

func (p *cssParser) takeText(name, argument string) (problem string) {
	argument = strings.TrimSpace(argument)
	if argument == "" || !isQuote(argument[0]) {
		return name + " takes one quoted string"
	}
	text, length, closed := readQuoted(argument)
	flags, hasFlags := unquote(strings.TrimLeft(argument[length:], ", "))
	if !closed || (length < len(argument) && (name != ":text-matches" || !hasFlags)) {
		return name + " takes one quoted string"
	}
	c := &p.compound
	switch c.Extended = true; name {
	case ":has-text":
		c.HasText = append(c.HasText, text)
	case ":has-exact-text":
		c.HasExactText = append(c.HasExactText, text)
	case ":text-matches":
		c.Texts = append(c.Texts, Step{Engine: "text", Pattern: &Pattern{text, flags}})
	default:
		c.Texts = append(c.Texts, Step{Engine: "text", Value: text, Exact: name == ":text-is"})
	}
	return ""
}

// takeList parses a nested selector list. The browser would pass over what it does not know in :is, and its :has does
// not look into shadow roots.
func (p *cssParser) takeList(name, argument string, length int) (taken int, problem string) {
	if p.nesting >= maxNesting {
		return 0, "it nests too deeply"
	}
	inner := &cssParser{nesting: p.nesting + 1, relative: name == ":has"}
	inner.startAlternative()
	list, problem := inner.parse(argument)
	c := &p.compound
	c.Extended = c.Extended || slices.ContainsFunc(slices.Concat(list...), func(each Compound) bool { return each.Extended })
	switch name {
	case ":has":
		c.Has = append(c.Has, list)
	case ":not":
		c.Not = append(c.Not, list)
	default:
		c.Is = append(c.Is, list)
	}
	return length, problem
}
