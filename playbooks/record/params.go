package record

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/draft"
	"tabwire/playbooks/vars"
	"tabwire/refs/forms"
	"tabwire/refs/locator"
)

// Param is a recorded value that is to be a variable.
type Param struct{ Name, Value string }

// ParseParams reads NAME=VALUE words. Its errors never repeat a value, which may be a password.
func ParseParams(words []string) (params []Param, err error) {
	for _, word := range words {
		name, value, _ := strings.Cut(word, "=")
		problem := ""
		switch {
		case !vars.IsName(name) || strings.TrimSpace(value) == "":
			problem = "--param takes a variable's name, an equals sign and the recorded value"
		case name == playbooks.BaseURLVar:
			problem = "base_url is a variable already"
		case slices.ContainsFunc(params, func(other Param) bool { return other.Name == name || other.Value == value }):
			problem = "--param " + name + " repeats the name or the value of another"
		}
		if problem != "" {
			return nil, fault.New("bad_usage", "%s", problem).WithHint("--param title='Blue mug'")
		}
		params = append(params, Param{name, value})
	}
	// Of two values that begin alike, the longer is meant.
	slices.SortStableFunc(params, func(a, b Param) int { return cmp.Compare(len(b.Value), len(a.Value)) })
	return params, nil
}

// GenerateWithParams also fails, with a whole playbook, for a param whose value no step has. One that names a credential
// is in order: the log does not have its value, and it is a variable already.
func GenerateWithParams(source Source) (book draft.Playbook, remarks []string, err error) {
	book, remarks = Generate(source)
	isUnused := func(param Param) bool { return !book.Declares(param.Name) }
	asked := source.Params
	if source.Params = slices.DeleteFunc(slices.Clone(asked), isUnused); len(source.Params) < len(asked) {
		book, remarks = Generate(source)
	}
	if at := slices.IndexFunc(asked, isUnused); at >= 0 {
		err = fault.New("bad_usage", "no step has the value of --param %s", quote.Line(asked[at].Name)).
			WithHint("give it exactly as it was entered; a credential is a variable already")
	}
	return book, remarks, err
}

// withParams escapes a key's text, with a placeholder for each param's value that stands in it as whole words.
func (g *generator) withParams(key playbooks.Key, text string) string {
	var out strings.Builder
	done := 0
	for at := 0; at < len(text); at++ {
		for _, param := range g.Params {
			spelt := spellingAt(key, text, at, param.Value)
			if spelt == "" {
				continue
			}
			out.WriteString(vars.Escape(text[done:at]) + "{" + param.Name + "}")
			done, at = at+len(spelt), at+len(spelt)-1
			if !g.book.Declares(param.Name) {
				g.book.Vars = append(g.book.Vars, draft.Var{Name: param.Name, Default: param.Value})
			}
			break
		}
	}
	return out.String() + vars.Escape(text[done:])
}

func (g *generator) holdsParam(text string) bool {
	return slices.ContainsFunc(g.Params, func(param Param) bool {
		before, after, found := strings.Cut(text, param.Value)
		return found && !joins(before, param.Value) && !joins(param.Value, after)
	})
}

// spellingAt returns a value as the text has it at this place, or "". It is "" too where the text is no data, as in a
// selector's syntax, a URL's host or a field's label.
func spellingAt(key playbooks.Key, text string, at int, value string) string {
	before, spellings := text[:at], []string{value}
	switch {
	case key.Syntax == vars.URL || key.Name == "url":
		_, afterScheme, isAbsolute := strings.Cut(before, "//")
		if (isAbsolute && !strings.Contains(afterScheme, "/")) || before == "" {
			return ""
		}
		spellings = append(spellings, url.QueryEscape(value), url.PathEscape(value))
	case key.Syntax == vars.Selector && openQuote(before) != "":
		spellings = []string{locator.Escape(value, openQuote(before)[0])}
	case key.Syntax == vars.Selector:
		if searches := locator.SplitSteps(before); !strings.HasPrefix(searches[len(searches)-1], "text=") {
			return ""
		}
	case key.Name == "fields":
		if _, _, inValue := forms.CutEntry(before); !inValue {
			return ""
		}
	}
	for _, spelt := range spellings {
		rest, isThere := strings.CutPrefix(text[at:], spelt)
		// In {{name}} the braces would be text.
		inBraces := strings.HasSuffix(before, "{") && strings.HasPrefix(rest, "}")
		if isThere && !joins(before, spelt) && !joins(spelt, rest) && !inBraces {
			return spelt
		}
	}
	return ""
}

// joins reports two texts that meet in the middle of a word or a number. Scripts without spaces have no such middle.
func joins(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	inWord := func(r rune) bool {
		return unicode.IsDigit(r) || (unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
	}
	return inWord(last) && inWord(first)
}

// takesParams reports the keys that hold data. A script, a key's name and a choice among fixed words do not.
func takesParams(key playbooks.Key) bool {
	return len(key.Enum) == 0 && key.Syntax != vars.Script && key.Syntax != vars.SecretRef &&
		(key.Type == playbooks.Text || key.Type == playbooks.Any) && !slices.Contains([]string{"key", "modifiers", "offset", "playbook", "viewport"}, key.Name)
}
