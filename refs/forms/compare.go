package forms

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// verdict says how what a field holds compares with what it was given.
type verdict int

const (
	lost        verdict = iota // characters are missing or the meaning has changed
	reformatted                // the same value in another spelling
	exact
)

// judge allows what a mask does: another case, other spacing, separators among digits, a unit or a dialling code.
func judge(wanted, got string) verdict {
	switch {
	case wanted == got:
		return exact
	case sameValue(wanted, got):
		return reformatted
	}
	return lost
}

// judge is stricter for a password, in which only a number may be grouped.
func (f *field) judge(wanted, got string) verdict {
	if f.Type == "password" && wanted != got && strings.ContainsFunc(wanted, unicode.IsLetter) {
		return lost
	}
	return judge(wanted, got)
}

func sameValue(wanted, got string) bool {
	if number, ok := plainNumber(wanted); ok {
		if amounts := readAmount(got); len(amounts) > 0 {
			return slices.Contains(amounts, number)
		}
	}
	want, have := significant(wanted), significant(got)
	switch {
	case strings.TrimSpace(wanted) == "":
		return isTemplate(got)
	case isProse(wanted):
		return slices.EqualFunc(strings.Fields(wanted), strings.Fields(got), strings.EqualFold)
	case !strings.ContainsFunc(wanted, unicode.IsLetter):
		if have = strings.TrimFunc(have, unicode.IsLetter); have != want {
			have = strings.TrimPrefix(have, diallingCode(got))
		}
	}
	return have == want && inOrder(withoutSeparators(wanted), strings.ToLower(got)) && (isGrouped(wanted) || countParts(got) >= countParts(wanted))
}

// isGrouped tells a long number or code, whose marks only help the eye, from a fraction, a time or a version.
func isGrouped(text string) bool {
	const shortestCode = 6
	isVersion := slices.ContainsFunc(strings.Split(text, ".")[1:], func(part string) bool { return len(part) == 1 })
	return len(significant(text)) >= shortestCode && !isVersion
}

func countParts(text string) int {
	return len(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("-/.:", r) }))
}

// isProse tells words from a number or a code. In words, every space and mark means something.
func isProse(text string) bool {
	digits := 0
	for _, r := range text {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	return digits == 0 || 4*digits < utf8.RuneCountInString(significant(text))
}

// isTemplate reports whether text is what an emptied mask still draws, as "(___) ___" or "dd/mm/yyyy".
func isTemplate(text string) bool {
	rest := strings.TrimPrefix(significant(text), diallingCode(text))
	return rest == "" || (strings.Trim(rest, "dmyh") == "" && strings.ContainsAny(text, "/.:-"))
}

// significant keeps the letters and digits, in lower case.
func significant(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func unspaced(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

// withoutSeparators drops the marks that only group a number or a code. A sign or a decimal mark is not one.
func withoutSeparators(text string) string {
	text = unspaced(text)
	separators := "-/(),:"
	if strings.Count(text, ".") > 1 {
		separators += "."
	}
	if strings.HasPrefix(text, "-") || isDecimalComma(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(separators, r) {
			return -1
		}
		return r
	}, text)
}

func isDecimalComma(text string) bool {
	_, fraction, found := strings.Cut(text, ",")
	return found && len(fraction) < 3
}

// diallingCode is the 44 of "+44 20 7946 0000".
func diallingCode(text string) string {
	rest, found := strings.CutPrefix(text, "+")
	if end := strings.IndexFunc(rest+" ", func(r rune) bool { return !unicode.IsDigit(r) }); found && end <= 3 {
		return rest[:end]
	}
	return ""
}

// inOrder reports whether text has every character of part, in order.
func inOrder(part, text string) bool {
	for _, r := range part {
		_, rest, found := strings.Cut(text, string(r))
		if !found {
			return false
		}
		text = rest
	}
	return true
}

// plainNumber reads a number short enough to be exact. One with a leading zero is a code, whose zeros matter.
func plainNumber(text string) (float64, bool) {
	const exactDigits = 15
	isCode := len(text) > 1 && text[0] == '0' && text[1] != '.'
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && !isCode && len(text) <= exactDigits && strings.Trim(text, "-.0123456789") == ""
}

// readAmount reads text such as "$1,234.50" or "1.234,50 €" with a decimal point and with a decimal comma, and returns
// the readings that are well formed.
func readAmount(text string) (amounts []float64) {
	isDecoration := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsSpace(r) || unicode.Is(unicode.Sc, r) || r == '%'
	}
	text, negative := strings.CutPrefix(strings.TrimFunc(text, isDecoration), "-")
	text = strings.TrimFunc(text, isDecoration)
	for _, radix := range []string{".", ","} {
		whole, fraction, _ := strings.Cut(text, radix)
		groups := strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune(".,'", r) || unicode.IsSpace(r) })
		digits := strings.Join(groups, "")
		wellFormed := strings.Trim(digits+fraction, "0123456789") == "" && (len(groups) < 2 || len(groups[len(groups)-1]) == 3)
		if amount, err := strconv.ParseFloat(digits+"."+fraction, 64); err == nil && wellFormed {
			if negative {
				amount = -amount
			}
			amounts = append(amounts, amount)
		}
	}
	return amounts
}
