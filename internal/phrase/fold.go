// Package phrase is the one answer to whether two texts are the same to a person, and finds phrases in a text.
// refs/js/base has the same for the script, and both are tested on the tables in testdata.
package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const zeroWidthSpace, arabicStretch = '\u200b', '\u0640'

// Normalize gives text one spelling of its spaces, marks, quotes, dashes and digits, in its own letter case.
func Normalize(text string) string {
	if !isASCII(text) {
		var plain strings.Builder
		for _, r := range text {
			// Full-width letters, ligatures and the like. The rest of NFKC would make 10² into 102.
			if r == '…' || (r >= 0xfb00 && r <= 0xfdff) || (r >= 0xfe70 && r <= 0xffef && !isInvisible(r)) {
				plain.WriteString(norm.NFKC.String(string(r)))
			} else {
				plain.WriteRune(r)
			}
		}
		text = norm.NFC.String(strings.Map(usualForm, plain.String()))
	}
	return strings.Join(strings.Fields(text), " ")
}

// Fold is Normalize, in one letter case.
func Fold(text string) string {
	normal := Normalize(text)
	if isASCII(normal) {
		return strings.ToLower(normal)
	}
	// Going through upper case makes the Turkish ı into i, and the final ς into σ.
	lower := strings.ToLower(strings.ToUpper(normal))
	return strings.ReplaceAll(strings.ReplaceAll(lower, "ß", "ss"), "i\u0307", "i")
}

// usualForm is -1 for what is not drawn.
func usualForm(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case r == zeroWidthSpace || r == '\ufeff':
		return ' '
	case strings.ContainsRune("‘’‚‛ʼ′´", r):
		return '\''
	case strings.ContainsRune("“”„‟″", r):
		return '"'
	case (r >= '‐' && r <= '―') || r == '−':
		return '-'
	case isInvisible(r):
		return -1
	case unicode.IsDigit(r):
		// Each script's digits stand in a row, from zero.
		below := rune(0)
		for unicode.IsDigit(r - below - 1) {
			below++
		}
		return '0' + below%10
	}
	return r
}

func isInvisible(r rune) bool {
	return r == arabicStretch || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) ||
		(unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r))
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}
