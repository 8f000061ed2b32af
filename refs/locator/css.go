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
	// Texts are searches for words, of which the element must be a smallest match.
	Texts   []Step `json:"texts,omitempty"`
	Visible bool   `json:"visible,omitempty"`
	// Has, Is and Not are selector lists that the browser cannot be left to match. Each of Has starts with :scope.
	Has [][][]Compound `json:"has,omitempty"`
	Is  [][][]Compound `json:"is,omitempty"`
	Not [][][]Compound `json:"not,omitempty"`
	// Extended says that it has a pseudo-class that CSS lacks.
	Extended bool `json:"extended,omitempty"`
}

const maxNesting = 16

// cssParser splits a selector list. Whether each compound is valid CSS is for the browser to say.
type cssParser struct {
	alternatives [][]Compound
	chain        []Compound
	compound     Compound
	selector     strings.Builder
	nesting      int
	relative     bool // whether each alternative starts at :scope, as those in :has do
}

func parseCSS(text string) (alternatives [][]Compound, problem string) {
	return (&cssParser{}).parse(text)
}

func (p *cssParser) parse(text string) (alternatives [][]Compound, problem string) {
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
	switch c := rest[0]; c {
	case ':':
		return p.takePseudoClass(rest)
	case ',':
		return 1, p.endAlternative()
	case ' ', '\t', '\n', '\r':
		p.endCompound()
		return 1, ""
	case '>', '+', '~':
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
	if p.selector.Len() == 0 && !p.compound.Extended && len(p.compound.Has)+len(p.compound.Is)+len(p.compound.Not) == 0 {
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
	if len(p.chain) == 0 || (p.relative && len(p.chain) == 1) || p.compound.Combinator != " " {
		return "a selector is incomplete"
	}
	p.alternatives = append(p.alternatives, p.chain)
	p.startAlternative()
	return ""
}

func (p *cssParser) startAlternative() {
	p.chain, p.compound = nil, Compound{}
	if p.relative {
		p.chain, p.compound = []Compound{{Selector: ":scope"}}, Compound{Combinator: " "}
	}
}
