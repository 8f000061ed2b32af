// Package numfmt shows a value as a spreadsheet's number format does (ECMA-376 part 1, 18.8.31), on an English computer.
package numfmt

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Excel takes no longer format.
const maxCodeBytes = 4 * 255

// Format is a parsed format code. The zero value is General.
type Format struct {
	numbers []section
	text    section
}

// section is what stands between two semicolons.
type section struct {
	tokens   []token
	operator string // of a condition such as [<100]
	bound    float64
	locale   string
}

// token is a code in lower case, such as "0" or "yyyy", or else a literal.
type token struct{ code, literal string }

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|上午/下午|e[+-]|y+|m+|d+|h+|s+|a{3,}|.`)
})

// Parse reads any code. What it does not know is a literal.
func Parse(code string) (format Format) {
	if code == "" || len(code) > maxCodeBytes {
		return Format{}
	}
	sections := []section{{}}
	for _, text := range tokenPattern().FindAllString(code, -1) {
		if text == ";" {
			sections = append(sections, section{})
		} else {
			sections[len(sections)-1].add(text)
		}
	}
	if last := len(sections) - 1; sections[last].has("@") {
		format.text, sections = sections[last], sections[:last]
	}
	format.numbers = sections[:min(len(sections), 3)]
	return format
}

func (s *section) add(text string) {
	next := token{literal: text}
	switch lower := strings.ToLower(text); {
	case text[0] == '_' || text[0] == '*': // Padding.
		return
	case text[0] == '"':
		next.literal = strings.Trim(text, `"`)
	case text[0] == '\\':
		next.literal = text[1:]
	case strings.HasPrefix(text, "[$"):
		next.literal, s.locale, _ = strings.Cut(text[2:len(text)-1], "-")
	case text[0] == '[' && strings.Trim(lower, "[hms]") != "":
		// A colour has no operator.
		bound := strings.TrimLeft(text, "[<=>")
		if operator := text[1 : len(text)-len(bound)]; operator != "" {
			s.operator = operator
			s.bound, _ = strconv.ParseFloat(strings.TrimSuffix(bound, "]"), 64)
		}
		return
	case len([]rune(text)) > 1 || strings.ContainsAny(lower, "0#?.,%/@ymdhsegb"):
		next.code = lower
	}
	s.tokens = append(s.tokens, next)
}

func (s section) has(codes ...string) bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool { return slices.Contains(codes, t.code) })
}

// Text shows a cell that holds text.
func (f Format) Text(text string) string {
	if f.text.tokens == nil {
		return text
	}
	return f.text.around("@", text)
}

// around puts a value where a code first stands, among the section's literals.
func (s section) around(code, value string) string {
	var out strings.Builder
	for _, t := range s.tokens {
		if t.code == code {
			t.literal, value = value, ""
		}
		out.WriteString(t.literal)
	}
	return out.String()
}

// Number shows a cell that holds a number, which may count days from 1900 or 1904. It is false for one that the format
// cannot show, such as a negative date.
func (f Format) Number(value float64, from1904 bool) (shown string, ok bool) {
	chosen, onlyNegative := f.sectionFor(value)
	switch {
	case chosen == nil:
		return general(value), true
	case chosen.isDate():
		return chosen.date(value, from1904)
	case !onlyNegative:
		return chosen.number(value), true
	}
	// A colour may be all that marks a negative number, and text has none.
	if shown = chosen.number(-value); shown == f.numbers[0].number(-value) {
		shown = chosen.number(value)
	}
	return shown, true
}

// sectionFor also says whether the section is only for negative numbers, and so has its own way to show the sign.
func (f Format) sectionFor(value float64) (chosen *section, onlyNegative bool) {
	for i := range f.numbers {
		operator, bound := f.numbers[i].operator, f.numbers[i].bound
		switch {
		case operator != "":
		case i == 0 && len(f.numbers) == 2:
			operator = ">="
		case i == 0 && len(f.numbers) == 3:
			operator = ">"
		case i == 1 && (len(f.numbers) == 3 || f.numbers[0].operator == ""):
			operator = "<"
		default:
			return &f.numbers[i], false
		}
		allows := func(sign string) bool { return strings.Contains(operator, sign) }
		if (value < bound && allows("<")) || (value == bound && allows("=")) || (value > bound && allows(">")) {
			return &f.numbers[i], value < 0 && bound <= 0 && !allows(">")
		}
	}
	return nil, false
}

// BuiltIn returns the code of a format that a workbook names only by its number. Where that is whatever the reader's
// computer uses for dates, it is ISO 8601.
func BuiltIn(id int) string {
	if (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81) {
		return "[$-F800]yyyy"
	}
	return map[int]string{
		1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "#,##0", 6: "#,##0", 7: "#,##0.00", 8: "#,##0.00", 9: "0%", 10: "0.00%",
		14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss",
		22: "yyyy-mm-dd hh:mm", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
		41: "#,##0", 42: "#,##0", 43: "#,##0.00", 44: "#,##0.00", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0",
	}[id]
}
