package forms

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// match says how what a field holds compares with what it was given.
type match int

const (
	lost        match = iota // characters are missing or the meaning has changed
	reformatted              // the same value in another spelling
	exact
)

// judge compares by the type of the wanted value: text, a number, a date, or digits in groups.
func judge(wanted, got string) match {
	switch {
	case wanted == got:
		return exact
	case sameValue(canonical(wanted), canonical(got)):
		return reformatted
	}
	return lost
}

// judge is stricter for a password, in which only a number may be grouped.
func (f *field) judge(wanted, got string) match {
	if f.Type == "password" && wanted != got && strings.ContainsFunc(wanted, unicode.IsLetter) {
		return lost
	}
	return judge(wanted, got)
}

func sameValue(wanted, got string) bool {
	switch {
	case wanted == "":
		return isTemplate(got)
	case strings.EqualFold(wanted, got):
		return true
	case sameDate(wanted, got):
		return true
	}
	if same, decided := sameNumber(wanted, got); decided {
		return same
	}
	return !isProse(wanted) && sameGroups(wanted, got)
}

// canonical removes the differences that never mean anything: the script of digits, the width and composition of
// characters, direction marks, and the kind and amount of spacing.
func canonical(text string) string {
	return strings.Join(strings.Fields(strings.Map(canonicalRune, norm.NFC.String(text))), " ")
}

func canonicalRune(r rune) rune {
	const arabicDecimal, arabicThousands, minus, arabicPercent = '٫', '٬', '−', '٪'
	switch {
	case r < utf8.RuneSelf:
		return r
	case unicode.Is(unicode.Bidi_Control, r):
		return -1
	case unicode.IsDigit(r):
		// Each script's digits are in order, in runs of ten.
		first := r
		for unicode.IsDigit(first - 1) {
			first--
		}
		return '0' + (r-first)%10
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == arabicDecimal:
		return '.'
	case r == arabicThousands, r == '’':
		return '\''
	case r == minus, r == '‐', r == '‑':
		return '-'
	case r == arabicPercent:
		return '%'
	}
	return r
}

// isProse tells words from a number or a code. In words, every space and mark means something.
func isProse(text string) bool {
	digits := len(onlyDigits(text))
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
		if !isAlphanumeric(r) {
			return -1
		}
		return unicode.ToLower(canonicalRune(r))
	}, text)
}

func isAlphanumeric(r rune) bool { return isWordPart(r) || unicode.IsDigit(r) }

// isWordPart includes the marks that many scripts write their vowels with.
func isWordPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.Is(unicode.Mc, r) || isVowelMark(r)
}

func isVowelMark(r rune) bool {
	return unicode.Is(unicode.Mn, r) && !unicode.Is(unicode.Variation_Selector, r)
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isWordPart(r) })
}

func digitRuns(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}

func onlyDigits(text string) string { return strings.Join(digitRuns(text), "") }

func unspaced(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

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

func isListed(word, list string) bool { return slices.Contains(strings.Fields(list), word) }
