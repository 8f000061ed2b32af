package excel

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

const (
	isoDate, isoTime = "yyyy-mm-dd", "hh:mm:ss"
	maxCodeBytes     = 4 * 255 // Excel takes no longer format.
)

// format is a number format, split up because the library ignores conditions and the section for zero.
type format struct {
	numbers []section
	text    section
}

// section is what stands between two semicolons, or else one of the library's own formats.
type section struct {
	code     string
	builtIn  int
	operator string // of a condition such as [<100]
	bound    float64

	isGeneral, isDate, isDuration bool
	secondDigits                  int
	// isPlain is shown as a decimal or in ISO 8601, since the format loses digits or the library gets it wrong.
	isPlain bool
}

// builtInFormat is one that a workbook names only by its number. Those that depend on the reader's computer are ISO 8601.
func builtInFormat(id int) format {
	within := func(first, last int) bool { return id >= first && id <= last }
	s := section{builtIn: id}
	switch {
	case id == 14:
		return customFormat(isoDate)
	case id == 22:
		return customFormat(isoDate + " hh:mm")
	case id == 47:
		return customFormat("mm:ss.0")
	case within(15, 21) || within(45, 46):
		s.isDate, s.isDuration = true, id == 46
	case within(27, 36) || within(50, 58) || within(71, 81):
		s.isDate, s.isPlain = true, true
	case !within(1, 4) && !within(9, 10) && !within(37, 44):
		s.isPlain = true
	}
	return format{numbers: []section{s}}
}

var patterns = sync.OnceValue(func() (p struct{ piece, plainNumber, localDate, names, english, otherCalendar *regexp.Regexp }) {
	p.piece = regexp.MustCompile(`(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]|general|.`)
	// 1.23E+11 and 1 1/3 have lost digits. The library misplaces them around ?, and around literals if there are decimals.
	p.plainNumber = regexp.MustCompile(`[e/?]|[0#][^0#,.]+[0#].*\.|\..*[0#][^0#]+[0#]`)
	p.localDate = regexp.MustCompile(`[egb午]|aaa`)
	p.names = regexp.MustCompile(`mmm|ddd`)
	// A locale is a language tag, or in hexadecimal the digits, the calendar and the language.
	p.english = regexp.MustCompile(`^$|^en|^[[:xdigit:]]*[048c]09$`)
	p.otherCalendar = regexp.MustCompile(`^x-sys|,|f[48]00$|^[[:xdigit:]]*[3-9a-f][[:xdigit:]]{4}$`)
	return p
})

func customFormat(code string) (f format) {
	if code == "" || len(code) > maxCodeBytes {
		return f
	}
	var s section
	var symbols, locale string // of the section, in lower case, with ' for each literal
	add := func(code, symbol string) { s.code, symbols = s.code+code, symbols+symbol }
	for _, piece := range append(patterns().piece.FindAllString(code, -1), ";") {
		lower, inBrackets := strings.ToLower(piece), strings.Trim(piece, "[]")
		switch bound := strings.TrimLeft(inBrackets, "<=>"); {
		case piece == ";":
			if strings.Contains(symbols, "@") {
				f.text = s
			} else {
				f.numbers = append(f.numbers, s.classified(symbols, strings.ToLower(locale)))
			}
			s, symbols, locale = section{}, "", ""
		case lower == "general": // The library's would shorten the number, so it is given as text.
			s.isGeneral, s.code = true, s.code+"@"
		case piece[0] == '"':
			add(escaped(strings.Trim(piece, `"`)), "'")
		case piece[0] == '\\':
			add(piece, "'")
		case piece[0] == '_' || piece[0] == '*': // Padding.
		case piece[0] != '[' || strings.Trim(lower, "[hms]") == "":
			add(piece, lower)
		case inBrackets[0] == '$':
			var currency string
			currency, locale, _ = strings.Cut(inBrackets[1:], "-")
			add(escaped(currency), "'")
		case bound != inBrackets: // Else it is a colour.
			s.operator = strings.TrimSuffix(inBrackets, bound)
			s.bound, _ = strconv.ParseFloat(bound, 64)
		}
	}
	return f
}

// escaped quotes each character by itself: the library takes a digit, point or dash between quotes for a code.
func escaped(literal string) string {
	return strings.TrimSuffix(strings.ReplaceAll(literal, "", `\`), `\`)
}

func (s section) classified(symbols, locale string) section {
	p := patterns()
	if s.isDate = strings.ContainsAny(symbols, "ymdhs") || strings.Contains(symbols, "aaa"); !s.isDate {
		s.isPlain = p.plainNumber.MatchString(symbols)
		return s
	}
	s.isDuration, s.secondDigits = strings.Contains(symbols, "["), strings.Count(symbols, "0")
	s.isPlain = p.localDate.MatchString(symbols) || p.otherCalendar.MatchString(locale) || (p.names.MatchString(symbols) && !p.english.MatchString(locale))
	return s
}

// sectionFor also says whether the section is only for negative numbers, and so has its own way to show the sign.
func (f format) sectionFor(value float64) (chosen section, hasOwnSign bool) {
	for i, s := range f.numbers {
		switch {
		case s.operator != "":
		case i == 0 && len(f.numbers) == 2:
			s.operator = ">="
		case i == 0 && len(f.numbers) > 2:
			s.operator = ">"
		case i == 1 && (len(f.numbers) > 2 || f.numbers[0].operator == ""):
			s.operator = "<"
		default:
			return s, false
		}
		allows := func(sign string) bool { return strings.Contains(s.operator, sign) }
		if (value < s.bound && allows("<")) || (value == s.bound && allows("=")) || (value > s.bound && allows(">")) {
			return s, value < 0 && s.bound <= 0 && !allows(">")
		}
	}
	return section{isPlain: true}, false
}
