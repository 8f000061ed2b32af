package locator

import "strings"

// Compound is a CSS selector without combinators. The script matches these one by one, which is what lets a
// selector cross shadow roots.
type Compound struct {
	Combinator string   `json:"combinator"` // what joins it to the one before: " ", ">", "+" or "~"
	Selector   string   `json:"selector"`
	HasText    []string `json:"hasText,omitempty"`
	// HasExactText are whole runs of text, which tell the row of Invoice 1 from that of Invoice 12.
	HasExactText []string `json:"hasExactText,omitempty"`
	Visible      bool     `json:"visible,omitempty"`
}

// cssParser splits a selector list. Whether each compound is valid CSS is for the browser to say.
type cssParser struct {
	alternatives [][]Compound
	chain        []Compound
	compound     Compound
	selector     strings.Builder
}

func parseCSS(text string) (alternatives [][]Compound, problem string) {
	var p cssParser
	depth := 0
	for at := 0; at < len(text); {
		c, length := text[at], 1
		switch rest := text[at:]; {
		case c == '\\':
			length = min(2, len(rest))
		case isQuote(c):
			var closed bool
			if _, length, closed = readQuoted(rest); !closed {
				return nil, "a quote is not closed"
			}
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case depth == 0:
			taken, problem := p.takeOwnSyntax(rest)
			if problem != "" {
				return nil, problem
			}
			if at += taken; taken > 0 {
				continue
			}
		}
		p.selector.WriteString(text[at : at+length])
		at += length
	}
	if depth != 0 {
		return nil, "its brackets do not match"
	}
	problem = p.endAlternative()
	return p.alternatives, problem
}

// takeOwnSyntax consumes a combinator, a comma or one of our pseudo-classes, if rest starts with one.
func (p *cssParser) takeOwnSyntax(rest string) (taken int, problem string) {
	const hasText, hasExactText, visible = ":has-text(", ":has-exact-text(", ":visible"
	switch c := rest[0]; {
	case strings.HasPrefix(rest, hasText), strings.HasPrefix(rest, hasExactText):
		name, argument, _ := strings.Cut(rest, "(")
		argument = strings.TrimLeft(argument, " ")
		texts := &p.compound.HasText
		if name+"(" == hasExactText {
			texts = &p.compound.HasExactText
		}
		if argument != "" && isQuote(argument[0]) {
			value, length, closed := readQuoted(argument)
			if after, ok := strings.CutPrefix(strings.TrimLeft(argument[length:], " "), ")"); ok && closed {
				*texts = append(*texts, value)
				return len(rest) - len(after), ""
			}
		}
		return 0, name + " takes one quoted string"
	case strings.HasPrefix(rest, visible):
		p.compound.Visible = true
		return len(visible), ""
	case c == ',':
		return 1, p.endAlternative()
	case c == ' ' || c == '\t' || c == '\n' || c == '\r':
		p.endCompound()
		return 1, ""
	case c == '>' || c == '+' || c == '~':
		p.endCompound()
		if len(p.chain) == 0 || p.compound.Combinator != " " {
			return 0, "a combinator has nothing before it"
		}
		p.compound.Combinator = string(c)
		return 1, ""
	}
	return 0, ""
}

func (p *cssParser) endCompound() {
	if p.selector.Len() == 0 && len(p.compound.HasText)+len(p.compound.HasExactText) == 0 && !p.compound.Visible {
		return
	}
	if p.compound.Selector = p.selector.String(); p.compound.Selector == "" {
		p.compound.Selector = "*"
	}
	p.chain = append(p.chain, p.compound)
	p.compound = Compound{Combinator: " "}
	p.selector.Reset()
}

func (p *cssParser) endAlternative() (problem string) {
	p.endCompound()
	if len(p.chain) == 0 || p.compound.Combinator != " " {
		return "a selector is incomplete"
	}
	p.alternatives = append(p.alternatives, p.chain)
	p.chain, p.compound = nil, Compound{}
	return ""
}
