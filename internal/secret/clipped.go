package secret

import (
	"regexp"
	"strings"
)

// Views cut long text at either end and mark the cut. What is left of a secret there is masked too.
const (
	ellipsis = "…"
	// No view keeps more of one text than this many characters.
	longestClip = 2000
	// Escapes inside escapes make a character at most about this many bytes.
	widestEscape = 24
)

func (p pattern) findClipped(text string) (found []span) {
	if len(p.value) <= shortValue || !strings.Contains(text, ellipsis) {
		return nil
	}
	reach := widestEscape * min(len(p.value), longestClip)
	// What no encoder touches spares most cuts the expression.
	first, last := p.value[:shortValue], p.value[len(p.value)-shortValue:]
	start := 0
	for piece := range strings.SplitSeq(text, ellipsis) {
		end := start + len(piece)
		if from := max(start, end-reach); end < len(text) {
			found = appendMatch(found, p.head, first, text[from:end], from)
		}
		if start > 0 {
			found = appendMatch(found, p.tail, last, text[start:min(end, start+reach)], start)
		}
		start = end + len(ellipsis)
	}
	return found
}

func appendMatch(found []span, expression func() *regexp.Regexp, needed, window string, offset int) []span {
	for run := range strings.FieldsFuncSeq(needed, func(r rune) bool { return !plain(r) }) {
		if !strings.Contains(window, run) {
			return found
		}
	}
	if at := expression().FindStringIndex(window); at != nil {
		return append(found, span{offset + at[0], offset + at[1]})
	}
	return found
}

// headOf matches a beginning of value at the end of a text, which may end inside an escape.
func headOf(value string) string {
	const cut = `(?:[%\\&][#\w]{0,5})?$`
	parts := partsOf(value)
	parts = parts[:min(len(parts), longestClip)]
	for i := shortValue; i < len(parts); i++ {
		parts[i] = `(?:` + parts[i] + `|` + cut + `)`
	}
	return strings.Join(parts, "") + `$`
}

// tailOf matches an ending of value at the start of a text.
func tailOf(value string) string {
	parts := partsOf(value)
	parts = parts[max(len(parts)-longestClip, 0):]
	for i := range len(parts) - shortValue {
		parts[i] = `(?:` + parts[i] + `|^)`
	}
	return `^` + strings.Join(parts, "")
}
