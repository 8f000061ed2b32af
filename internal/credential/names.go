package credential

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:embed names.txt
var namesText string

// rule is a line of names.txt.
type rule struct {
	kind          Kind
	places, match string
	terms         []string
}

var rules = sync.OnceValue(func() (all []rule) {
	for line := range strings.Lines(namesText) {
		fields := strings.Fields(line)
		if len(fields) == 0 || line[0] == '#' {
			continue
		}
		terms := fields[3:]
		for i, term := range terms {
			if strings.ContainsFunc(term, func(r rune) bool { return r > unicode.MaxASCII }) {
				terms[i] = splitName(term).letters
			}
		}
		all = append(all, rule{Kind(strings.Trim(fields[0], "-")), fields[1], fields[2], terms})
	}
	return all
})

// ByName returns the kind of credential that a label, parameter, key or header of this name holds.
func ByName(text string, place Place) Kind {
	name := splitName(text)
	if name.letters == "" {
		return ""
	}
	for _, each := range rules() {
		if strings.IndexByte(each.places, byte(place)) >= 0 && slices.ContainsFunc(each.terms, func(term string) bool { return name.has(term, each.match) }) {
			return each.kind
		}
	}
	return ""
}

// name makes X-Api-Key, api_key, user[apiKey] and "API key" comparable.
type name struct {
	letters string
	starts  []int // of its words
}

func splitName(text string) (split name) {
	var letters strings.Builder
	var previous rune
	// A number at the end only counts, as in password2.
	for _, r := range norm.NFD.String(strings.TrimRight(text, "0123456789_-[] ")) {
		if unicode.Is(unicode.Mn, r) {
			continue
		}
		if isWordRune(r) {
			if !isWordRune(previous) || (unicode.IsUpper(r) && unicode.IsLower(previous)) || (unicode.IsDigit(r) && !unicode.IsDigit(previous)) {
				split.starts = append(split.starts, letters.Len())
			}
			letters.WriteRune(unicode.ToLower(r))
		}
		previous = r
	}
	split.letters = letters.String()
	return split
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (n name) has(term, match string) bool {
	switch match {
	case "part":
		return strings.Contains(n.letters, term)
	case "end":
		return strings.HasSuffix(n.letters, term)
	case "last":
		return n.letters[n.starts[len(n.starts)-1]:] == term
	case "word":
		return slices.ContainsFunc(n.starts, func(start int) bool {
			end := start + len(term)
			return strings.HasPrefix(n.letters[start:], term) && (end == len(n.letters) || slices.Contains(n.starts, end))
		})
	}
	return n.letters == term
}
