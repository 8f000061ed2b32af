package record

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/lexicon"
)

const (
	longestMessage = 120
	// newsTried bounds the texts of each kind that the page is asked about.
	newsTried = 3
)

// Change is how a page's text differs after an action.
type Change struct {
	Before, After []string // its lines; Before may be only those that went
	// Announced are the lines of After that the page marks as a status or an alert.
	Announced []string
	// Typed are values that were entered, which another run will have others of.
	Typed []string
	// NewPage says that the action led to another page, where a line such as "ann created a list" is mostly data.
	NewPage bool
	// Wrote says that the site took a write, which a message may be the answer to.
	Wrote bool
}

// News is text that a page did not have before an action, the best first.
type News struct {
	// Confirmations read like one. They and the Steady texts are likely to be the same next time.
	Confirmations, Steady []string
	// Counts are lines that are new only by their numbers.
	Counts []string
}

// News picks the texts by which a replay could tell that the same has happened.
func (c Change) News() (news News) {
	cut := fleetingParts(c.Typed)
	before, earlier := strings.ToLower(strings.Join(strings.Fields(strings.Join(c.Before, " ")), " ")), setOf(c.Before)
	isNew := func(text string) bool { return !strings.Contains(before, strings.ToLower(text)) }
	gone := c.gonePieces(cut)
	// The page's text is searched for each line that is tried, so a page of all new lines must not have all tried.
	const linesTried = 200
	tried := 0
	// A typed value that has become a line of its own shows the result better than whatever came up along with it,
	// unless that may be the site's answer.
	longest := slices.MaxFunc(append([]string{""}, c.Typed...), func(a, b string) int { return len(a) - len(b) })
	echoed := isNew(longest) && slices.Contains(c.After, longest)
	for _, line := range slices.Concat(c.Announced, c.After) {
		if earlier[line] || strings.HasSuffix(line, "…") || strings.HasSuffix(line, "...") {
			continue
		}
		if tried++; tried > linesTried {
			break
		}
		var steady string
		for _, piece := range piecesOf(line, cut) {
			if piece = withoutEnds(piece, gone); len(piece) > len(steady) && isWording(piece) && isNew(piece) {
				steady = piece
			}
		}
		short := len(line) <= longestMessage && !strings.Contains(line, "\t")
		const wordsOfANotice = 6
		isNotice := (c.Wrote || !echoed) && (!c.NewPage || (len(strings.Fields(line)) <= wordsOfANotice && !cut.MatchString(line)))
		// Words only say which text is tried first.
		switch {
		case steady != "" && short && (slices.Contains(c.Announced, line) || (isNotice && lexicon.Of(steady).Has(lexicon.Success))):
			news.Confirmations = withRoom(news.Confirmations, steady, line)
		case steady != "":
			news.Steady = withRoom(news.Steady, steady, line)
		case short && strings.ContainsFunc(line, unicode.IsDigit) && !strings.Contains(line, ":") && isNew(line):
			news.Counts = withRoom(news.Counts, line, line)
		}
	}
	if echoed {
		news.Steady = nil
	}
	return news
}

// gonePieces are the parts of the lines that changed, which a message may have been added to.
func (c Change) gonePieces(cut *regexp.Regexp) (pieces []string) {
	const enough = 50
	later := setOf(c.After)
	for _, line := range c.Before {
		if !later[line] && len(pieces) < enough {
			pieces = append(pieces, piecesOf(line, cut)...)
		}
	}
	return pieces
}

func withoutEnds(piece string, ends []string) string {
	for _, end := range ends {
		if rest, cut := strings.CutPrefix(piece, end); cut && end != "" && !strings.ContainsFunc(rest[:min(len(rest), 1)], unicode.IsLower) {
			piece = strings.TrimSpace(rest)
		}
		piece = strings.TrimSuffix(piece, " "+end)
	}
	return piece
}

// fleetingParts matches what will differ next time: typed values, and words with a digit. A cell's end is cut too.
func fleetingParts(typed []string) *regexp.Regexp {
	parts := []string{`[\p{Latin}#-]*\p{Nd}[\p{Latin}\p{Nd}.,:/%-]*`, `[|…\t\n]`}
	for _, value := range typed {
		if value != "" {
			parts = append([]string{regexp.QuoteMeta(strings.ToValidUTF8(value, ""))}, parts...)
		}
	}
	return regexp.MustCompile("(?i)" + strings.Join(parts, "|"))
}

func piecesOf(line string, cut *regexp.Regexp) []string {
	pieces := cut.Split(line, -1)
	for i, piece := range pieces {
		words := strings.Fields(piece)
		const mostWords = 10
		pieces[i] = strings.TrimFunc(strings.Join(words[:min(len(words), mostWords)], " "), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsMark(r)
		})
	}
	return pieces
}

// isWording tells words from a stray letter or a long token.
func isWording(piece string) bool { return len(piece) >= 3 && len(piece) <= longestMessage }

// withRoom adds a line's text, unless there are enough or the line casts doubt.
func withRoom(texts []string, text, line string) []string {
	if len(texts) == newsTried || slices.Contains(texts, text) {
		return texts
	}
	if words := lexicon.Of(line); words.Has(lexicon.Doubt) || words.Starts(lexicon.No) {
		return texts
	}
	return append(texts, text)
}

func setOf(lines []string) map[string]bool {
	set := make(map[string]bool, len(lines))
	for _, line := range lines {
		set[line] = true
	}
	return set
}
