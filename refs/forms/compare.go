package forms

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tabwire/internal/phrase"
)

// match says how what a field holds compares with what it was given.
type match int

const (
	lost        match = iota // characters are missing or the meaning has changed
	doubtful                 // the same number or another, and the page does not say in which language
	reformatted              // the same value in another spelling
	exact
)

// notation is how a page writes numbers and dates.
type notation struct {
	Language string `json:"language"`
	Decimal  string `json:"decimal"` // its mark, or "" until the page has been asked
	// Stated says that the markup has it so. Otherwise it is the browser's, which a page's scripts may well go by.
	Stated bool   `json:"stated"`
	First  string `json:"first"` // "day" or "month", where the language has only one order
}

// judge compares by the type of the wanted value: text, a number, a date, or digits in groups.
func (n notation) judge(wanted, got string) match {
	if wanted == got {
		return exact
	}
	wanted, got = canonical(wanted), canonical(got)
	other := notation{Decimal: map[string]string{".": ",", ",": "."}[n.Decimal], First: n.First}
	switch {
	case n.sameValue(wanted, got):
		return reformatted
	case !n.Stated && other.sameValue(wanted, got):
		return doubtful
	}
	return lost
}

// judge is stricter for an editor, and for a password, in which only a number may be grouped.
func (f *field) judge(ctx context.Context, wanted, got string) match {
	switch {
	case wanted == got:
		return exact
	case f.is(kindRich, kindCode):
		return f.judgeEditor(wanted, got)
	case f.Type == "password" && strings.ContainsFunc(wanted, unicode.IsLetter):
		return lost
	}
	if f.Notation.Decimal == "" && onlyDigits(got) != "" {
		if asked, err := notationOp.Call(ctx, f.Frame, f.Notation); err == nil {
			f.Notation = asked
		}
	}
	return f.Notation.judge(wanted, got)
}

func (f *field) doubtfulNumber(got string) error {
	return f.unconfirmed("it became " + f.shown(got) + " on a page that does not say which mark is its decimal one")
}

func (n notation) sameValue(wanted, got string) bool {
	switch {
	case wanted == "":
		return isTemplate(got)
	case phrase.Fold(wanted) == phrase.Fold(got):
		return true
	case n.sameDate(wanted, got):
		return true
	}
	if same, decided := n.sameNumber(wanted, got); decided {
		return same
	}
	return !isProse(wanted) && sameGroups(wanted, got)
}

// canonical removes the differences that never mean anything, and gives Arabic numbers the usual marks.
func canonical(text string) string {
	return strings.NewReplacer("٫", ".", "٬", "'", "٪", "%").Replace(phrase.Normalize(text))
}

// isProse tells words from a number or a code. In words, every space and mark means something.
func isProse(text string) bool {
	digits := len(onlyDigits(text))
	return digits == 0 || 4*digits < utf8.RuneCountInString(significant(text))
}

// isTemplate reports whether text is what an emptied mask still draws, as "(___) ___", "dd/mm/yyyy" or "TT.MM.JJJJ".
func isTemplate(text string) bool {
	rest, letters := strings.TrimPrefix(significant(text), diallingCode(text)), wordsIn(text)
	isPlaces := len(letters) > 1 && onlyDigits(rest) == "" && !slices.ContainsFunc(letters, func(word string) bool {
		first, size := utf8.DecodeRuneInString(word)
		return len(word) == size || strings.Trim(word, string(first)) != ""
	})
	return rest == "" || (isPlaces && strings.ContainsAny(text, "/.:-"))
}

// significant keeps the letters and digits, in lower case.
func significant(text string) string {
	return strings.Map(func(r rune) rune {
		if !isAlphanumeric(r) {
			return -1
		}
		return r
	}, phrase.Fold(text))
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

func unspaced(text string) string { return strings.ReplaceAll(phrase.Fold(text), " ", "") }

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
