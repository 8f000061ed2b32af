package secret

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/encoding/charmap"
)

const (
	// A shorter piece of a value says nothing.
	shortValue = 4
	// The same holds for a piece of base64.
	shortBase64 = 6
)

// pattern finds one value, whichever way each of its characters is escaped. Encoders disagree on which characters
// they escape, and one's output is often another's input, so a list of whole encodings would always miss some.
type pattern struct {
	value             string
	anchor            string // the longest run of characters that no encoder touches
	whole, head, tail func() *regexp.Regexp
}

func newPattern(value string) pattern {
	var anchor string
	for run := range strings.FieldsFuncSeq(value, func(r rune) bool { return !plain(r) }) {
		if len(run) > len(anchor) {
			anchor = run
		}
	}
	compiled := func(expression func(string) string) func() *regexp.Regexp {
		return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression(value)) })
	}
	return pattern{value, anchor, compiled(wholeOf), compiled(headOf), compiled(tailOf)}
}

func (p pattern) find(text string) (found []span) {
	if !strings.Contains(text, p.anchor) {
		return nil
	}
	for _, at := range p.whole().FindAllStringIndex(text, -1) {
		found = append(found, span{at[0], at[1]})
	}
	return found
}

func plain(r rune) bool { return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) }

func wholeOf(value string) string { return strings.Join(partsOf(value), "") }

// partsOf has an expression for each character of value, and one for each run of white space.
func partsOf(value string) (parts []string) {
	space := `(?:[\s\p{Z}\x0b\x85]|\+|%(?:25)*2[Bb]|(?:\\|%5[Cc])+[nrtfv]|&nbsp;` + spacesIn(value) + `)+`
	for i, word := range strings.Fields(value) {
		if i > 0 {
			parts = append(parts, space)
		}
		for _, r := range word {
			if plain(r) {
				parts = append(parts, string(r))
			} else {
				parts = append(parts, fmt.Sprintf(`(?:%s|%s)`, escapesOf(r), literal(r)))
			}
		}
	}
	return parts
}

// spacesIn lists the escapes of the white space in value, any run of which a page may collapse or convert.
func spacesIn(value string) string {
	spaces := []rune(" \r\n")
	for _, r := range value {
		if unicode.IsSpace(r) && !slices.Contains(spaces, r) {
			spaces = append(spaces, r)
		}
	}
	var out strings.Builder
	for _, r := range spaces {
		out.WriteString("|" + escapesOf(r))
	}
	return out.String()
}

// literal allows the backslashes of any depth of quoting before r.
func literal(r rune) string { return fmt.Sprintf(`(?:\\|%%5[Cc])*\x{%x}`, r) }

// escapesOf matches r as a URL, JSON, Go, JavaScript, HTML or a shell would write it, also inside one another.
func escapesOf(r rune) string {
	const backslashes, ampersand = `(?:\\|%5c)+`, `(?:&|\\+u0026)(?:amp;)*`
	var percent, units string
	for _, b := range []byte(string(r)) {
		percent += fmt.Sprintf(`%%(?:25)*%02x`, b)
	}
	for _, unit := range utf16.Encode([]rune{r}) {
		units += fmt.Sprintf(`%su%04x`, backslashes, unit)
	}
	escapes := []string{
		`(?:%5c)*` + percent, units, fmt.Sprintf(`%s[xu]0*%x`, backslashes, r), fmt.Sprintf(`%s#(?:0*%d|x0*%x);`, ampersand, r, r),
	}
	if r > unicode.MaxASCII {
		escapes = append(escapes, fmt.Sprintf(`%%(?:25)*u?0*%x`, r)) // JavaScript's escape
	}
	switch r {
	case '&':
		escapes = slices.Insert(escapes, 0, ampersand)
	case '<':
		escapes = append(escapes, ampersand+`lt;`)
	case '>':
		escapes = append(escapes, ampersand+`gt;`)
	case '"':
		escapes = append(escapes, ampersand+`quot;`, `""`)
	case '\'':
		escapes = append(escapes, ampersand+`apos;`, `'\\+''`, `''`)
	case '+':
		escapes = append(escapes, `-`) // URL-safe base64
	case '/':
		escapes = append(escapes, `_`)
	case '\a', '\b':
		escapes = append(escapes, `\\+[ab]`)
	}
	return `(?i:` + strings.Join(escapes, "|") + `)`
}

// base64Pieces returns the base64 of value and, if embedded, what is certain of it at each of the three offsets that it
// can have inside a longer text, such as "user:password", a form or a token's JSON.
func base64Pieces(value string, embedded bool) []string {
	quoted, _ := json.Marshal(value) // A string always encodes.
	inJSON := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value)
	inQuery := url.QueryEscape(value)
	inForm := strings.NewReplacer("%2A", "*", "~", "%7E").Replace(inQuery)
	inComponent := strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(inQuery)
	// A page's btoa takes a byte for each character. It refuses a value that has no such form.
	latin1, err := charmap.ISO8859_1.NewEncoder().String(value)
	if err != nil {
		latin1 = value
	}
	pieces := []string{base64.StdEncoding.EncodeToString([]byte(value)), base64.StdEncoding.EncodeToString([]byte(latin1))}
	for _, form := range []string{value, latin1, inQuery, inForm, inComponent, inJSON, string(quoted[1 : len(quoted)-1])} {
		for offset := 0; embedded && offset < 3; offset++ {
			encoded := base64.RawStdEncoding.EncodeToString(append(make([]byte, offset), form...))
			pieces = append(pieces, encoded[(offset*8+5)/6:(offset+len(form))*8/6])
		}
	}
	slices.Sort(pieces)
	return slices.DeleteFunc(slices.Compact(pieces), func(piece string) bool { return len(piece) < shortBase64 })
}
