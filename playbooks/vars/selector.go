package vars

import (
	"fmt"
	"strings"
	"unicode"
)

func expandSelector(template Template, values []any) (string, error) {
	engine, rest, _ := strings.Cut(template.Literals[0], "=")
	switch engine {
	case "xpath":
		return expandXPath(template, values)
	case "text", "label", "placeholder", "testid":
		if !strings.HasPrefix(rest, `"`) && !strings.HasPrefix(rest, `'`) {
			return expandBareText(engine, template, values), nil
		}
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
			return escapeQuoted(text, quotes.open)
		case i > 0 || template.Literals[0] != "":
			return escapeIdentifier(template.Literals[i], text)
		}
		return text // A value that begins the selector is a selector.
	})
	return selector, failure
}

// expandBareText fills text=…, whose text runs to the end and is special only if it starts with a quote.
func expandBareText(engine string, template Template, values []any) string {
	selector := template.join(func(i int) string { return Text(values[i]) })
	text := strings.TrimSpace(selector[len(engine+"="):])
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, `'`) {
		return engine + `="` + escapeQuoted(text, '"') + `"`
	}
	return selector
}

func escapeQuoted(text string, mark byte) string {
	return strings.NewReplacer(`\`, `\\`, string(mark), `\`+string(mark)).Replace(text)
}

// escapeIdentifier keeps a value within one CSS name or number, as in #row-{id} and :nth-child({n}).
func escapeIdentifier(before, text string) string {
	startsName := strings.HasSuffix(before, "#") || strings.HasSuffix(before, ".") || strings.HasSuffix(before, "=")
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

func xpathString(text, mark string) string {
	if !strings.Contains(text, mark) {
		return mark + text + mark
	}
	return `concat("` + strings.ReplaceAll(text, `"`, `", '"', "`) + `", "")`
}
