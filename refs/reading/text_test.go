package reading

import (
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestPartsAreBoundedAndLoseOnlyTheGapsBetweenThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("ab é🎉\n"))).Draw(t, "text")
		limit := rapid.IntRange(1, 12).Draw(t, "limit")
		runes := []rune(text)
		for from := 0; ; {
			part, next := Part(text, from, limit)
			end := from + utf8.RuneCountInString(part)
			if end-from > limit || part != string(runes[from:end]) {
				t.Fatalf("the part from %d is %q", from, part)
			}
			if next == 0 && end == len(runes) {
				return
			}
			if next <= from || (next != end && (next != end+1 || runes[end] > ' ')) {
				t.Fatalf("after %q from %d comes %d", part, from, next)
			}
			from = next
		}
	})
}
