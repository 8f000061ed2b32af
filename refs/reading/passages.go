package reading

import (
	"strings"
	"unicode/utf8"
)

const (
	// A match that only names a subject is followed by about this much of what is said about it.
	sequelLength = 500
	// A line this short is taken for a label, whose value is the next.
	labelLength = 40
	// Of a block longer than this, only the surroundings of each match are kept.
	longBlock = 1500
	// How many characters on either side of a match those are.
	surroundings = 200
)

// Passages keeps the blocks that mention a text, in any letter case, with what is needed to understand each: the
// heading, term or table head above it and, after a match in one of those, what follows. "…" stands for the gaps.
func Passages(blocks []Block, wanted string) (passages []Block, matches int) {
	wanted = folded(wanted)
	keep := make([]bool, len(blocks))
	lastOf := map[string]int{}
	for i, block := range blocks {
		if block.Kind == heading || block.Apart {
			clear(lastOf)
		}
		lastOf[block.Kind] = i
		if !strings.Contains(folded(block.Plain()), wanted) {
			continue
		}
		matches++
		keep[i] = true
		for kind, at := range lastOf {
			keep[at] = keep[at] || kind == heading || (kind == tableHead && block.Kind == tableRow) || (kind == term && at == i-1)
		}
		for n := range sequel(blocks[i:]) {
			keep[i+1+n] = true
		}
	}
	for i, block := range blocks {
		if !keep[i] {
			continue
		}
		if len(passages) > 0 && !keep[i-1] && block.Kind != tableRow {
			passages = append(passages, Block{Spans: []Span{{Text: "…"}}})
		}
		passages = append(passages, shortened(block, wanted))
	}
	return passages, matches
}

// sequel counts the blocks after the first that belong with it.
func sequel(blocks []Block) int {
	first, room := blocks[0], sequelLength
	if text := first.Plain(); first.Kind != heading && first.Kind != term && first.Kind != tableHead {
		if first.Kind != "" || (len(text) > labelLength && !strings.HasSuffix(text, ":")) {
			return 0
		}
		room = 1
	}
	count := 0
	for _, block := range blocks[1:] {
		// Several terms can share one definition.
		newSubject := block.Kind == heading || (block.Kind == term && first.Kind != heading && blocks[count].Kind != term)
		if room <= 0 || newSubject {
			break
		}
		room -= len(block.Plain())
		count++
	}
	return count
}

// shortened cuts a long block down to the surroundings of its matches, or to its start if it has none.
func shortened(block Block, wanted string) Block {
	text := block.Plain()
	if block.Cells != nil || utf8.RuneCountInString(text) <= longBlock {
		return block
	}
	runes := []rune(oneLine(text))
	var kept strings.Builder
	rest, at, end := strings.ToLower(string(runes)), 0, 0
	for wanted != "" {
		before, after, found := strings.Cut(rest, wanted)
		if !found {
			break
		}
		at += utf8.RuneCountInString(before)
		start := max(at-surroundings, end)
		if start > end {
			kept.WriteString(" … ")
		}
		at, rest = at+utf8.RuneCountInString(wanted), after
		end = min(at+surroundings, len(runes))
		kept.WriteString(string(runes[start:end]))
	}
	if end == 0 {
		end = min(sequelLength, len(runes))
		kept.WriteString(string(runes[:end]))
	}
	if end < len(runes) {
		kept.WriteString(" …")
	}
	block.Spans = []Span{{Text: kept.String()}}
	return block
}

func folded(text string) string { return strings.ToLower(oneLine(text)) }
