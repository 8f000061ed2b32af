package pager

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tabwire/internal/lexicon"
	"tabwire/internal/origin"
)

// move is what two URLs say of the step from one to the other.
type move struct {
	pages  int  // by how much a page's number grows, where the URL calls it that
	counts int  // by how much any other number grows
	cursor bool // an offset or the like differs
	within bool // all else in the path is the same
	// acts says that the destination is named like an action, or like a step towards one.
	acts bool
}

var patterns = sync.OnceValue(func() (patterns struct{ numbered, digits, amount, span *regexp.Regexp }) {
	patterns.numbered = regexp.MustCompile(`(\pL+)[/_=-]?(\d{1,9})\b`)
	patterns.digits = regexp.MustCompile(`\d+`)
	patterns.amount = regexp.MustCompile(`\d+(?:[.,٬]\d{3})*`)
	patterns.span = regexp.MustCompile(`\d ?[-~〜] ?\d`)
	return patterns
})

// place is a URL, taken apart.
type place struct {
	page   int // 1 where it names none
	cursor string
	path   string // without the page
	whole  string
}

func placeOf(address string) (at place) {
	parsed, err := url.Parse(address)
	if at.page = 1; err != nil {
		return at
	}
	query, _ := url.QueryUnescape(parsed.RawQuery)
	// Such a parameter sorts.
	at.whole = parsed.Path + "?" + strings.ReplaceAll(query, "order=", "") + "#" + parsed.Fragment
	at.path = patterns().numbered.ReplaceAllStringFunc(parsed.Path+"/"+parsed.Fragment, func(part string) string {
		found := patterns().numbered.FindStringSubmatch(part)
		if !lexicon.OfMarkup(found[1]).Is(lexicon.PageParameter) {
			return part
		}
		at.page, _ = strconv.Atoi(found[2])
		return ""
	})
	at.path = strings.Trim(strings.TrimSuffix(strings.TrimRight(at.path, "/"), ".html"), "/?")
	for pair := range strings.SplitSeq(query, "&") {
		key, value, _ := strings.Cut(pair, "=")
		if number, err := strconv.Atoi(value); err == nil && lexicon.OfMarkup(key).Is(lexicon.PageParameter) {
			at.page = number
		} else if lexicon.OfMarkup(key).Is(lexicon.CursorParameter) {
			at.cursor += value
		}
	}
	return at
}

func moveBetween(from, to string) move {
	if to == "" {
		return move{}
	}
	here, there := placeOf(from), placeOf(to)
	words := lexicon.OfMarkup(there.whole)
	m := move{acts: origin.Of(to) == "" && !strings.HasPrefix(to, "file:")}
	if origin.Of(from) == origin.Of(to) {
		m.pages, m.cursor, m.within = there.page-here.page, there.cursor != "" && there.cursor != here.cursor, here.path == there.path
		m.counts = growth(here.whole, there.whole)
	}
	// The next page of /archive or /order/history is no action.
	if m.pages != 0 || m.cursor {
		known := strings.Fields(lexicon.OfMarkup(here.whole).String())
		added := slices.DeleteFunc(strings.Fields(words.String()), func(word string) bool { return slices.Contains(known, word) })
		words = lexicon.Of(strings.Join(added, " "))
	}
	m.acts = m.acts || words.Has(lexicon.ActingPath, lexicon.StepPath)
	return m
}

// growth compares URLs that differ in one number. A first page often has none, and then a 2 counts as one more.
func growth(from, to string) (by int) {
	digits := patterns().digits
	before, after := digits.FindAllString(from, -1), digits.FindAllString(to, -1)
	if len(after) == len(before)+1 && slices.Contains(after, "2") {
		return 1
	}
	if digits.ReplaceAllString(from, "0") != digits.ReplaceAllString(to, "0") {
		return 0
	}
	for i := range before {
		one, _ := strconv.Atoi(before[i])
		other, _ := strconv.Atoi(after[i])
		if one != other && by != 0 {
			return 0
		}
		by += other - one
	}
	return by
}
