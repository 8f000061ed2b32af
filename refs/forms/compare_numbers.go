package forms

import (
	_ "embed"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// magnitudes are the words that multiply a number, as in "5M" or "5 Mio.". Units cannot be listed, but these can: they
// are those of Intl's compact notation, in the languages of the tests.
//
//go:embed magnitudes.txt
var magnitudes string

// quantity is digits with what stands around them, as in "-$1,234.50" or "12 kg".
type quantity struct {
	before, digits, after string // digits has the marks between them too
	negative              bool
}

func splitQuantity(text string) (q quantity, found bool) {
	start, end := strings.IndexFunc(text, unicode.IsDigit), strings.LastIndexFunc(text, unicode.IsDigit)+1
	if start < 0 {
		return q, false
	}
	q = quantity{before: text[:start], digits: text[start:end], after: text[end:]}
	// The point of ".5" belongs to the number, and that of "Fr.5" does not.
	if rest := strings.TrimRight(q.before, ".,"); rest != q.before && len(wordsIn(rest)) == 0 {
		q.before, q.digits = rest, "0"+q.before[len(rest):]+q.digits
	}
	if q.negative = strings.Count(q.before, "-") == 1; q.negative {
		q.before = strings.Replace(q.before, "-", "", 1)
	}
	return q, true
}

// readings are the values that the digits have with a decimal point and with a decimal comma, where well formed.
// They are text, so that no length loses a digit.
func (q quantity) readings() (values []string) {
	for _, radix := range []string{".", ","} {
		whole, fraction, _ := strings.Cut(q.digits, radix)
		if fraction == onlyDigits(fraction) && inThousands(whole) {
			values = append(values, strings.TrimLeft(onlyDigits(whole), "0")+"."+strings.TrimRight(fraction, "0"))
		}
	}
	return slices.Compact(values)
}

// inThousands reports whether digits are ungrouped, or grouped in threes, or in twos and a three as in India.
func inThousands(whole string) bool {
	groups := digitRuns(whole)
	if len(groups) < 2 {
		return len(groups) == 1 && groups[0] == whole
	}
	mark, last := whole[len(groups[0]):][:1], len(groups)-1
	return strings.ContainsAny(mark, ".,' ") && strings.Join(groups, mark) == whole && len(groups[0]) <= 3 && groups[0][0] != '0' && len(groups[last]) == 3 &&
		!slices.ContainsFunc(groups[1:last], func(group string) bool { return len(group) != 3 && (len(group) != 2 || mark != ",") })
}

// isCode reports a leading zero, which a number would not have.
func (q quantity) isCode() bool { return q.digits[0] == '0' && len(digitRuns(q.digits)[0]) > 1 }

// sameNumber decides where both sides are numbers, or one is a number with decimals. The rest may be digits in groups.
func (n notation) sameNumber(wanted, got string) (same, decided bool) {
	want, wantFound := splitQuantity(wanted)
	have, haveFound := splitQuantity(got)
	if !wantFound || !haveFound || isIPAddress(wanted) {
		return false, false
	}
	wants, haves := want.readings(), have.readings()
	if len(wants) == 0 || len(haves) == 0 || want.isCode() {
		return false, (hasDecimals(wants) || hasDecimals(haves)) && want.digits != have.digits
	}
	if !want.keepsUnit(have) {
		// A code such as "DE44" or "(555" is not yet ruled out. Accountants write a minus last.
		return false, have.after == "-" || (want.digits != have.digits && (hasDecimals(wants) || hasDecimals(haves)))
	}
	return want.negative == have.negative && n.given(want) == n.written(have), true
}

// written is the value of a number that the page has written. Only "1.234" and the like need its language for that.
func (n notation) written(q quantity) string {
	values := q.readings()
	switch {
	case len(values) == 1, n.Decimal == ".":
		return values[0]
	case n.Decimal == ",":
		return values[1]
	}
	return ""
}

// given is the value of a number that a user gave. A point is a decimal one, and a comma is what the page takes it for.
func (n notation) given(q quantity) string {
	if values := q.readings(); strings.Contains(q.digits, ".") || n.Decimal == "" {
		return values[0]
	}
	return n.written(q)
}

// hasDecimals reports whether a number has a fraction, however it is read.
func hasDecimals(readings []string) bool {
	return len(readings) > 0 && !slices.ContainsFunc(readings, func(value string) bool { return strings.HasSuffix(value, ".") })
}

// keepsUnit reports whether the page left what stood around a number, or gave a bare one a currency or a unit.
func (q quantity) keepsUnit(got quantity) bool {
	if strings.TrimSpace(q.before+q.after) == "" {
		return isUnit(strings.TrimPrefix(got.before, "+"), got.after)
	}
	same := func(one, other string) bool {
		return strings.EqualFold(strings.TrimSpace(one), strings.TrimSpace(other))
	}
	return same(q.before, got.before) && same(q.after, got.after)
}

// isUnit reports whether the text around a number leaves its value alone.
func isUnit(before, after string) bool {
	// A whole amount may end in ".-" or ",–".
	for _, noCents := range []string{".-", ",-", ".–", ",–"} {
		after = strings.TrimPrefix(after, noCents)
	}
	isForeign := func(r rune) bool {
		return !isWordPart(r) && !unicode.Is(unicode.Sc, r) && !strings.ContainsRune(" %°./²³_׳״॰", r)
	}
	if strings.ContainsFunc(before+after, isForeign) || len(strings.Fields(strings.Trim(after, " _"))) > 2 {
		return false
	}
	return isPrefixUnit(before) && isSuffixUnit(after)
}

// isPrefixUnit allows a currency, and not text that the field failed to clear.
func isPrefixUnit(before string) bool {
	const longestCurrency = 4
	letters := strings.Join(wordsIn(before), "")
	joinedWord := letters != "" && strings.HasSuffix(before, letters) && strings.Trim(letters, "abcdefghijklmnopqrstuvwxyz") == ""
	return utf8.RuneCountInString(letters) <= longestCurrency && !joinedWord && !isAfternoon(letters)
}

func isSuffixUnit(after string) bool {
	named := wordsIn(after)
	switch {
	case len(named) == 0:
		return true
	case len(named) > 1 && len(strings.Fields(after)) > 1 && !strings.Contains(after, "/"), isAfternoon(strings.Join(named, "")):
		return false
	case len(named[0]) == 1 && strings.HasPrefix(after, named[0]):
		// One letter on the digits is a magnitude as often as a unit, or part of a house number.
		return false
	case isListed(named[0], "m t l mm km"):
		return true
	}
	first := strings.ToLower(named[0])
	// Some languages write the magnitude and the currency as one word, as in 万円.
	return !slices.ContainsFunc(strings.Fields(magnitudes), func(magnitude string) bool {
		initial, _ := utf8.DecodeRuneInString(magnitude)
		return first == magnitude || (unicode.In(initial, unicode.Han, unicode.Hangul, unicode.Thai) && strings.HasPrefix(first, magnitude))
	})
}

func isAfternoon(word string) bool { return isListed(strings.ToLower(word), "pm 午後 下午 오후") }
