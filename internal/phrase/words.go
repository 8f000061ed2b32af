package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Words is a folded text without its punctuation. In a script that has no spaces, each character counts as a word.
type Words string

// WordsOf reduces a text to its words. An apostrophe does not part them, so "don't" is "dont".
func WordsOf(text string) Words { return Words(reduce(text, "")) }

// reduce takes the characters in kept for letters.
func reduce(text, kept string) string {
	text = Fold(text)
	if !isASCII(text) {
		text = withoutOptionalMarks(text)
	}
	var words strings.Builder
	apart := false
	for _, r := range text {
		switch {
		case r == '\'':
		case r >= utf8.RuneSelf && unicode.IsMark(r):
			if words.Len() > 0 {
				words.WriteRune(r)
			}
		case unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(kept, r):
			alone := standsAlone(r)
			if (apart || alone) && words.Len() > 0 {
				words.WriteByte(' ')
			}
			words.WriteRune(r)
			apart = alone
		default:
			apart = true
		}
	}
	return words.String()
}

// withoutOptionalMarks drops the marks that writers leave out at will: all but those on Latin letters and in the scripts of
// South and East Asia. It also gives letters that keyboards mix up one form: Romanian's ş and ţ, and Persian's ی and ک.
func withoutOptionalMarks(text string) string {
	const greek, afterArabic = 0x370, 0x700
	var base rune
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '\u0326':
			return '\u0327'
		case unicode.IsMark(r) && base >= greek && base < afterArabic:
			return -1
		case unicode.IsMark(r):
			return r
		}
		switch base = r; r {
		case 'ی', 'ى':
			return 'ي'
		case 'ک':
			return 'ك'
		}
		return r
	}, norm.NFD.String(text)))
}

// standsAlone holds for Korean too, whose spaces are up to the writer.
func standsAlone(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// Count is about how many words a reader would see.
func (w Words) Count() int {
	const charactersOfAWord = 4
	words, characters := 0, 0
	for word := range strings.FieldsSeq(string(w)) {
		if first, _ := utf8.DecodeRuneInString(word); standsAlone(first) {
			characters++
		} else {
			words++
		}
	}
	return words + (characters+charactersOfAWord-1)/charactersOfAWord
}
