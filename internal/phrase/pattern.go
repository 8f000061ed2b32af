package phrase

import "strings"

// Pattern is a phrase to look for. A * at either end of a word stands for any letters, and a word _ for a few words or none.
type Pattern struct {
	words string
	// longest is its longest run of letters, by whose absence most texts are ruled out at once.
	longest string
}

const gap, longestGap = "_", 6

// ParsePattern reads a phrase as it is written, with ... for a gap.
func ParsePattern(written string) Pattern {
	pattern := Pattern{words: reduce(strings.ReplaceAll(written, "...", gap), "*"+gap)}
	for word := range strings.SplitSeq(pattern.words, " ") {
		if letters := strings.Trim(word, "*"+gap); len(letters) > len(pattern.longest) {
			pattern.longest = letters
		}
	}
	return pattern
}

func (p Pattern) String() string { return p.words }

// Is reports whether the words are the phrase and no more.
func (w Words) Is(pattern Pattern) bool {
	_, found := cut(string(w), pattern.words, true)
	return found
}

// Starts reports whether the words begin with the phrase.
func (w Words) Starts(pattern Pattern) bool {
	_, found := cut(string(w), pattern.words, false)
	return found
}

// Has reports whether the phrase stands anywhere among the words.
func (w Words) Has(pattern Pattern) bool {
	if !strings.Contains(string(w), pattern.longest) {
		return false
	}
	for rest := string(w); rest != ""; _, rest, _ = strings.Cut(rest, " ") {
		if Words(rest).Starts(pattern) {
			return true
		}
	}
	return false
}

// Without leaves out the phrases. Of two that start at one word, the longer goes.
func (w Words) Without(patterns []Pattern) Words {
	var kept []string
	for text := string(w); text != ""; {
		shortest := text
		for _, pattern := range patterns {
			if rest, found := cut(text, pattern.words, false); found && len(rest) < len(shortest) {
				shortest = rest
			}
		}
		if shortest == text {
			var word string
			word, shortest, _ = strings.Cut(text, " ")
			kept = append(kept, word)
		}
		text = shortest
	}
	return Words(strings.Join(kept, " "))
}

// cut takes a pattern off the start of a text. With whole, nothing may be left.
func cut(text, pattern string, whole bool) (rest string, found bool) {
	if pattern == "" {
		return text, !whole || text == ""
	}
	wanted, pattern, _ := strings.Cut(pattern, " ")
	if wanted != gap {
		if word, rest, _ := strings.Cut(text, " "); word != "" && fits(word, wanted) {
			return cut(rest, pattern, whole)
		}
		return "", false
	}
	for range longestGap + 1 {
		if rest, found := cut(text, pattern, whole); found {
			return rest, true
		}
		_, text, _ = strings.Cut(text, " ")
	}
	return "", false
}

func fits(word, wanted string) bool {
	stem, anyStart := strings.CutPrefix(wanted, "*")
	stem, anyEnd := strings.CutSuffix(stem, "*")
	switch {
	case anyStart && anyEnd:
		return strings.Contains(word, stem)
	case anyStart:
		return strings.HasSuffix(word, stem)
	case anyEnd:
		return strings.HasPrefix(word, stem)
	}
	return word == stem
}
