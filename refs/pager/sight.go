package pager

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tabwire/internal/lexicon"
	"tabwire/internal/phrase"
)

// sight is what the script sees of the ways through a list.
type sight struct {
	URL      string   `json:"url"`
	Language string   `json:"language"`
	Declared string   `json:"declared"` // the next page, by the document's head
	Bars     []bar    `json:"bars"`
	Frames   []string `json:"frames"`
}

// bar is controls that stand together, as those of a pager do.
type bar struct {
	Marked   bool      `json:"marked"` // by a class or id
	Label    string    `json:"label"`  // of the navigation around it
	Text     string    `json:"text"`   // outside its controls
	Hops     int       `json:"hops"`   // from the rows up to a box that holds both
	Controls []control `json:"controls"`
}

type control struct {
	Index int      `json:"index"`
	Names []string `json:"names"` // its text, and then its labels
	URL   string   `json:"url"`
	Rel   string   `json:"rel"`
	Field string   `json:"field"` // the name under which it is sent with its form, or the script in its href
	// Posts says that its markup makes it send something.
	Posts       bool `json:"posts"`
	Disabled    bool `json:"disabled"`
	Inert       bool `json:"inert"` // it is only text
	Current     bool `json:"current"`
	MarkedNext  bool `json:"markedNext"`
	RightToLeft bool `json:"rightToLeft"`
	Opens       bool `json:"opens"` // a menu or a fold
	Aside       bool `json:"aside"` // in navigation, a header or a footer
	InRow       bool `json:"inRow"`
	Below       bool `json:"below"` // just under the rows
	// Tried says that it has already turned these rows.
	Tried bool `json:"tried"`
}

func (c control) is(intents ...lexicon.Intent) bool {
	return slices.ContainsFunc(c.Names, func(name string) bool {
		return lexicon.Of(strings.Map(digitAsSpace, name)).Is(intents...)
	})
}

func (c control) has(intents ...lexicon.Intent) bool {
	return slices.ContainsFunc(c.Names, func(name string) bool { return lexicon.Of(name).Has(intents...) })
}

func digitAsSpace(r rune) rune {
	if unicode.IsDigit(r) {
		return ' '
	}
	return r
}

func (c control) hasRel(rel string) bool {
	return slices.Contains(strings.Fields(strings.ToLower(c.Rel)), rel)
}

func (c control) namesPage() bool { return lexicon.OfMarkup(c.Field).Has(lexicon.PageParameter) }

func (c control) usable() bool { return !c.Disabled && !c.Inert }

func (c control) hasWords() bool { return lexicon.Of(c.Names[0]).Words() > 0 }

// number is that of the page which the control shows, or 0.
func (c control) number() int {
	number, _ := strconv.Atoi(phrase.Normalize(c.Names[0]))
	return number
}

// arrow is 1 for an arrow that points onward, -1 for one that points back, and else 0.
func (c control) arrow() (direction int, double bool) {
	// The browser mirrors brackets in right-to-left text, and leaves true arrows as they are.
	const bracketsOn, bracketsBack, right, left = "›>❯⟩〉»≫", "‹<❮⟨〈«≪", "→⇒⟶➔➜▶▸►", "←⇐⟵◀◂◄"
	text := phrase.Normalize(c.Names[0])
	switch {
	case c.hasWords():
	case strings.ContainsAny(text, bracketsOn):
		direction = 1
	case strings.ContainsAny(text, bracketsBack):
		direction = -1
	case strings.ContainsAny(text, right+left):
		if direction = -1; strings.ContainsAny(text, left) == c.RightToLeft {
			direction = 1
		}
	case c.MarkedNext:
		direction = 1
	}
	return direction, len([]rune(text)) > 1 || strings.ContainsAny(text, "»≫«≪")
}

func (c control) leadsBack() bool {
	direction, _ := c.arrow()
	return direction < 0 || c.hasRel("prev") || c.is(lexicon.PreviousPage)
}

func (b bar) leadsBack() bool {
	return slices.ContainsFunc(b.Controls, func(each control) bool { return each.leadsBack() && each.usable() })
}

// numbers are those in the bar's text, from the least.
func (b bar) numbers() (numbers []int) {
	for _, written := range patterns().amount.FindAllString(phrase.Normalize(b.Text), -1) {
		number, _ := strconv.Atoi(strings.NewReplacer(".", "", ",", "", "٬", "").Replace(written))
		numbers = append(numbers, number)
	}
	slices.Sort(numbers)
	return numbers
}

// pages reads a row of page numbers: the current one, and the highest. Both are 0 if there is no such row.
func (b bar) pages() (current, highest int) {
	var offered []int
	for _, each := range b.Controls {
		if number := each.number(); number > 0 && (each.Current || each.Disabled) {
			current = number
		} else if number > 0 && each.usable() {
			offered = append(offered, number)
		}
	}
	isBeside := func(number int) bool { return slices.Contains(offered, number-1) || slices.Contains(offered, number+1) }
	if plain := b.numbers(); current == 0 && len(plain) == 1 && !slices.Contains(offered, plain[0]) {
		current = plain[0]
	}
	if current == 0 || !isBeside(current) {
		return 0, 0
	}
	return current, max(current, slices.Max(offered))
}

// counter reads "Page 2 of 3" or "11–20 of 25", in any language and order. "Step 2 of 3" is none.
func (b bar) counter() (found, atEnd bool) {
	numbers := b.numbers()
	isRange := len(numbers) == 3 && patterns().span.MatchString(phrase.Normalize(b.Text))
	isPage := len(numbers) == 2 && (b.Marked || lexicon.Of(b.Text).Has(lexicon.Page))
	if !isRange && !isPage {
		return false, false
	}
	return true, numbers[len(numbers)-2] == numbers[len(numbers)-1]
}

// isPager reports whether anything but a control's name says that the bar turns pages.
func (b bar) isPager() bool {
	counts, _ := b.counter()
	return b.Marked || counts || lexicon.Of(b.Label).Has(lexicon.Page) || b.isNumbered()
}

// isNumbered tells page numbers from a rating or the steps of a form, which have no arrows and no addresses.
func (b bar) isNumbered() bool {
	current, _ := b.pages()
	return current > 0 && (b.Marked || slices.ContainsFunc(b.Controls, func(each control) bool {
		direction, _ := each.arrow()
		return direction != 0 || each.is(lexicon.NextPage) || (each.number() > 0 && (each.URL != "" || each.namesPage()))
	}))
}
