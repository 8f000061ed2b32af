package credential

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"
)

// InBody finds the credentials in the body of a request (InParameter) or of an answer (InData). It goes by the body's
// look, since a content type is often wrong.
func InBody(body string, place Place) []Match {
	if name, _, isForm := strings.Cut(body, "="); isForm && !strings.ContainsAny(name, "{<\" \r\n") {
		return Merge(inForm(body, place, 0), ByValue(body))
	}
	return inText(body, place, 0)
}

// InText finds the credentials in any text: values of JSON, markup and addresses, and those that give themselves away.
func InText(text string) []Match { return inText(text, InData, 0) }

func inText(text string, place Place, depth int) []Match {
	found := inJSON(text, place, depth)
	for _, each := range fieldShapes {
		if strings.Contains(text, each.sign) {
			found = append(found, InPairs(text, each.shape(), func(name string) bool { return ByName(name, place) != "" })...)
		}
	}
	return Merge(found, inAddresses(text, depth), ByValue(text))
}

// fieldShapes are the ways, besides JSON, in which a body names a value. A text without the sign is spared the search.
var fieldShapes = []struct {
	sign  string
	shape func() *regexp.Regexp
}{
	{`; name="`, compiled(`; name="([^"]*)"\r\n(?:[\w-]+: [^\r]*\r\n)*\r\n([^\r]+)`)},
	{`</`, compiled(`<(?:\w+:)?([\w.-]+)(?: [^<>]*)?>([^<\s][^<]*)</`)},
	{` name=`, compiled(`<(?:input|meta)\b[^<>]*? name=["']?([^"'\s<>]+)["']?[^<>]*? (?:value|content)=(?:"([^"]+)"|'([^']+)')`)},
	{`mutation`, compiled(`[(,{ ](\w+): ?\\"([^"\\]+)\\"`)},
}

func compiled(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// InPairs finds the values of a shape whose first group is a name, and whose next one that matched is its value.
func InPairs(text string, shape *regexp.Regexp, isCredential func(name string) bool) (found []Match) {
	for offset := 0; ; {
		at := shape.FindStringSubmatchIndex(text[offset:])
		if at == nil {
			return found
		}
		value := at[4:]
		for value[0] < 0 {
			value = value[2:]
		}
		if name := text[offset+at[2] : offset+at[3]]; isCredential(name) {
			found = append(found, Match{offset + value[0], offset + value[1], name})
			offset += value[1]
		} else {
			offset += value[0] // The value may hold a pair of its own.
		}
	}
}

// MaskBody replaces matches by the mask. A JSON document stays valid: a number becomes a string.
func MaskBody(body string, matches []Match) string {
	if len(matches) == 0 || !json.Valid([]byte(strings.TrimPrefix(body, "\ufeff"))) {
		return Replace(body, matches, func(Match) string { return Mask })
	}
	var out strings.Builder
	inString, masking := false, false
	var size int
	for at := 0; at < len(body); at += size {
		size = characterSize(body[at:])
		for len(matches) > 0 && matches[0].End <= at {
			matches = matches[1:]
		}
		hidden := len(matches) > 0 && matches[0].Start < at+size
		switch {
		case body[at] == '"':
			inString, hidden = !inString, false
		case !inString && (body[at] == '-' || isDigit(body[at])):
			size = span(body[at:], isInNumber)
			if hidden = len(matches) > 0 && matches[0].Start < at+size; hidden {
				out.WriteString(`"` + Mask + `"`)
			}
		case !inString:
			hidden = false
		case hidden && !masking:
			out.WriteString(Mask)
		}
		if masking = hidden; !hidden {
			out.WriteString(body[at : at+size])
		}
	}
	return out.String()
}

// characterSize takes an escape of valid JSON as one character.
func characterSize(text string) int {
	switch {
	case strings.HasPrefix(text, `\u`):
		return len(`\u0000`)
	case text[0] == '\\':
		return len(`\n`)
	}
	return 1
}
