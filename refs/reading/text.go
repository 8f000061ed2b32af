package reading

import (
	"strings"
	"unicode/utf8"
)

// Render words blocks as plain text or Markdown. anchor is the character at which the URL's anchor stands, or 0.
func Render(blocks []Block, markdown bool) (text string, anchor int) {
	var out strings.Builder
	var writer markdownWriter
	for i, block := range blocks {
		var gap, lines string
		if markdown {
			gap, lines = writer.next(block, blocks[i+1:])
		} else {
			gap, lines = "\n", block.Plain()
		}
		if i > 0 {
			out.WriteString(gap)
		}
		if block.Anchor {
			anchor = utf8.RuneCountInString(out.String())
		}
		out.WriteString(lines)
	}
	return out.String(), anchor
}

// Part cuts up to limit characters out of text, or all the rest for 0. It ends at a line's end or else at a word's,
// where one is near. next is where the following part starts, or 0 if none does.
func Part(text string, from, limit int) (part string, next int) {
	rest := text[byteOffset(text, from):]
	end := byteOffset(rest, limit)
	if limit == 0 || end == len(rest) {
		return rest, 0
	}
	for _, gap := range []string{"\n", " "} {
		if at := strings.LastIndex(rest[:end+1], gap); at > end*3/4 {
			return rest[:at], from + utf8.RuneCountInString(rest[:at]) + 1
		}
	}
	return rest[:end], from + limit
}

func byteOffset(text string, characters int) int {
	for offset := range text {
		if characters--; characters < 0 {
			return offset
		}
	}
	return len(text)
}
