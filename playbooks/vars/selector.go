package vars

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/fault"
	"tabwire/refs/locator"
)

// hole stands for a placeholder while a selector is cut into its searches. No playbook's text holds it.
const hole = "\x00"

// expandSelector fills each search of a chain in its own language. Only literal text says what that is.
func expandSelector(template Template, values []any) (string, error) {
	shape := strings.Join(template.Literals, hole)
	if strings.Count(shape, hole) != len(values) {
		return "", fault.New("bad_value", "a selector cannot hold a NUL character").WithHint("remove it")
	}
	searches, used := locator.SplitSteps(shape), 0
	for i, search := range searches {
		part := Template{Literals: strings.Split(search, hole)}
		count := len(part.Literals) - 1
		if count == 0 {
			continue
		}
		part.Refs = template.Refs[used : used+count]
		var err error
		if searches[i], err = expandSearch(part, values[used:used+count]); err != nil {
			return "", err
		}
		used += count
	}
	return strings.Join(searches, " >> "), nil
}

func expandSearch(template Template, values []any) (string, error) {
	start := strings.TrimSpace(template.Literals[0])
	engine, rest, _ := strings.Cut(start, "=")
	switch engine = strings.ToLower(engine); {
	case engine == "xpath" || strings.HasPrefix(strings.TrimPrefix(start, "("), "//"):
		return expandXPath(template, values)
	case slices.Contains([]string{"row", "col", "column"}, engine) && start != engine && strings.IndexAny(strings.TrimSpace(rest), `"'#`) != 0:
		// In quotes, digits are a cell's text and never a row's place.
		_, text, _ := strings.Cut(template.join(func(i int) string { return Text(values[i]) }), "=")
		return engine + "=" + locator.Quote(strings.TrimSpace(text)), nil
	case slices.Contains([]string{"text", "label", "placeholder", "testid"}, engine) && start != engine && strings.IndexAny(strings.TrimSpace(rest), `"'`) != 0:
		return expandBareText(template, values), nil
	}
	var failure error
	quotes := quoting{marks: `"'`, escapes: true}
	selector := template.join(func(i int) string {
		quotes.read(template.Literals[i])
		text := Text(values[i])
		switch {
		case quotes.escaped:
			failure = unsafeValue(template.Refs[i], "follows a backslash").WithHint("double the backslash, or remove it")
		case quotes.open != 0:
			return locator.Escape(text, quotes.open)
		case engine == "role" && strings.ContainsFunc(text, notInName):
			failure = unsafeValue(template.Refs[i], "is more than a word, and stands outside quotes").WithHint(`write [name="{%s}"]`, template.Refs[i])
		case i > 0 || start != "":
			return escapeIdentifier(engine, template.Literals[i], text)
		}
		return text // A value that begins a search is a selector.
	})
	return selector, failure
}

// expandBareText fills text=…, and quotes it only if it could else be read as more than text: quotes ask for an exact match.
func expandBareText(template Template, values []any) string {
	engine, text, _ := strings.Cut(template.join(func(i int) string { return Text(values[i]) }), "=")
	text = strings.TrimSpace(text)
	const next = " >> a[b=\"'\"]"
	bare := engine + "=" + text
	if searches := locator.SplitSteps(bare + next); searches[0] != bare || strings.IndexAny(text, `"'`) == 0 {
		return engine + "=" + locator.Quote(text)
	}
	return bare
}

// escapeIdentifier keeps a value within one CSS name or number, as in #row-{id} and :nth-child({n}).
func escapeIdentifier(engine, before, text string) string {
	startsName := (strings.HasSuffix(before, "#") && engine != "row" && !strings.HasPrefix(engine, "col")) || strings.HasSuffix(before, ".") || (strings.HasSuffix(before, "=") && engine != "nth" && engine != "role")
	var out strings.Builder
	for at, r := range text {
		if notInName(r) || (at == 0 && startsName && unicode.IsDigit(r)) {
			fmt.Fprintf(&out, `\%06x `, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func notInName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
}

// expandXPath rebuilds each string that a value would end, since XPath has no escapes.
func expandXPath(template Template, values []any) (string, error) {
	var out, quoted strings.Builder
	quotes := quoting{marks: `"'`}
	for i, literal := range template.Literals {
		for at := range len(literal) {
			mark := quotes.open
			quotes.read(literal[at : at+1])
			switch {
			case mark == 0 && quotes.open == 0:
				out.WriteByte(literal[at])
			case mark != 0 && quotes.open != 0:
				quoted.WriteByte(literal[at])
			case mark != 0:
				out.WriteString(xpathString(quoted.String(), string(mark)))
				quoted.Reset()
			}
		}
		if i == len(values) {
			break
		}
		switch text := Text(values[i]); {
		case quotes.open != 0:
			quoted.WriteString(text)
		case strings.ContainsFunc(text, notInName):
			return "", unsafeValue(template.Refs[i], "is no name or number, and stands outside the XPath's quotes").
				WithHint("put quotes around it, or let one variable hold the whole selector")
		default:
			out.WriteString(text)
		}
	}
	if quotes.open != 0 {
		out.WriteString(string(quotes.open) + quoted.String()) // The selector's parser reports the open quote.
	}
	return out.String(), nil
}

// xpathString puts each quotation mark straight after ( or a comma, where the splitting of a chain looks for one.
func xpathString(text, mark string) string {
	if !strings.ContainsAny(text, `"'>`) {
		return mark + text + mark
	}
	return `concat("` + strings.ReplaceAll(text, `"`, `",'"',"`) + `","")`
}
