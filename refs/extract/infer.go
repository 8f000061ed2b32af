package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/lexicon"
)

// piece is one text or picture in a row, with what the markup calls it.
type piece struct {
	Tag      string   `json:"tag"`
	Classes  []string `json:"classes"`
	Around   []string `json:"around"` // those of the nearest box around it that has any
	Label    string   `json:"label"`
	Text     string   `json:"text"`
	Href     string   `json:"href"`
	Fragment bool     `json:"fragment"` // words between other pieces
}

// slot is the pieces that play the same part in their rows.
type slot struct {
	first piece
	byRow map[int][]piece
}

// inferTable works out columns from the pieces of all rows.
func inferTable(rows []row) Table {
	table := Table{Rows: make([][]*string, len(rows))}
	add := func(name string, each slot, value func(piece) string) {
		column := table.column(unique(name, table.Columns))
		for y, pieces := range each.byRow {
			var values []string
			for _, piece := range pieces {
				values = append(values, value(piece))
			}
			if text := strings.Join(values, ", "); text != "" {
				table.Rows[y] = setCell(table.Rows[y], column, &text)
			}
		}
	}
	slots := slices.DeleteFunc(columnSlots(rows), func(each slot) bool { return each.isFiller(len(rows)) })
	lead := leadSlot(slots)
	for i, each := range slots {
		add(each.name(i == lead), each, func(p piece) string { return p.Text })
		if i == lead && each.hasLink() {
			add("url", each.firstLinks(), func(p piece) string { return p.Href })
		}
	}
	return table
}

// columnSlots sorts pieces by their markup. Like pieces are separate columns if every row has as many, else a list.
func columnSlots(rows []row) (columns []slot) {
	uses := map[string]int{}
	for _, row := range rows {
		seen := map[string]bool{}
		for _, piece := range row.Pieces {
			for _, class := range slices.Concat(piece.Classes, piece.Around) {
				if !seen[class] {
					seen[class] = true
					uses[class]++
				}
			}
		}
	}
	// Of "badge open" and "badge closed", the class that they share.
	steadiest := func(classes []string) string {
		if len(classes) == 0 {
			return ""
		}
		return slices.MaxFunc(classes, func(one, other string) int {
			return cmp.Or(uses[one]-uses[other], len(tellingWord(one))-len(tellingWord(other)))
		})
	}
	var slots []slot
	places := map[string]int{}
	for y, row := range rows {
		for _, each := range row.Pieces {
			key := each.Tag + " " + cmp.Or(each.Label, steadiest(each.Classes), "in "+steadiest(each.Around))
			if _, known := places[key]; !known {
				places[key], slots = len(slots), append(slots, slot{each, map[int][]piece{}})
			}
			byRow := slots[places[key]].byRow
			byRow[y] = append(byRow[y], each)
		}
	}
	for _, each := range slots {
		columns = append(columns, each.split()...)
	}
	return columns
}

func (s slot) split() []slot {
	count := 0
	for _, pieces := range s.byRow {
		if count != 0 && len(pieces) != count {
			return []slot{s}
		}
		count = len(pieces)
	}
	if word := s.word(); count == 1 || lexicon.Of(word).Is(lexicon.TagsColumn) {
		return []slot{s}
	}
	parts := make([]slot, count)
	for i := range parts {
		parts[i] = slot{s.first, map[int][]piece{}}
		firstRow := -1
		for y, pieces := range s.byRow {
			if parts[i].byRow[y] = pieces[i : i+1]; firstRow < 0 || y < firstRow {
				parts[i].first, firstRow = pieces[i], y
			}
		}
	}
	return parts
}

// firstLinks keeps one link in each row.
func (s slot) firstLinks() slot {
	links := slot{s.first, map[int][]piece{}}
	for y, pieces := range s.byRow {
		if at := slices.IndexFunc(pieces, func(p piece) bool { return p.Href != "" }); at >= 0 {
			links.byRow[y] = pieces[at : at+1]
		}
	}
	return links
}

func (s slot) hasLink() bool {
	for _, pieces := range s.byRow {
		if pieces[0].Href != "" {
			return true
		}
	}
	return false
}

// isFiller reports words that only join the values, the same in every row: "opened", "by".
func (s slot) isFiller(rows int) bool {
	for _, pieces := range s.byRow {
		if len(pieces) != 1 || pieces[0].Text != s.first.Text {
			return false
		}
	}
	return s.first.Fragment && rows > 1 && len(s.byRow) == rows
}

// leadSlot is the place of the one that names a row: its heading or, failing that, its wordiest link. It is -1 if none does.
func leadSlot(slots []slot) int {
	lead, most := -1, 0
	for i, each := range slots {
		weight := 0
		for _, pieces := range each.byRow {
			if pieces[0].Href != "" {
				weight += min(len(pieces[0].Text), 80)
			}
			if pieces[0].Tag == "heading" || lexicon.Of(each.word()).Is(lexicon.TitleColumn) {
				weight += 100
			}
		}
		if weight > most {
			lead, most = i, weight
		}
	}
	return lead
}

// word is what the markup calls the slot, if anything telling.
func (s slot) word() string {
	classes := s.first.Classes
	if len(classes) == 0 {
		classes = s.first.Around
	}
	return cmp.Or(s.first.Label, tellingWord(strings.Join(classes, " ")))
}

func tellingWord(classes string) string {
	// In "product-price" it is the last that says what it is.
	for _, word := range slices.Backward(strings.Fields(lexicon.OfMarkup(classes).String())) {
		if lexicon.Of(word).Is(lexicon.ColumnName) {
			return word
		}
	}
	return ""
}

func (s slot) name(leads bool) string {
	first := s.first
	switch {
	case first.Tag == "img":
		return "image"
	case s.word() != "":
		return s.word()
	case leads:
		return "title"
	case strings.HasSuffix(first.Tag, "time"):
		return "time"
	case len(first.Text) < 16 && strings.ContainsFunc(first.Text, func(r rune) bool { return unicode.Is(unicode.Sc, r) }):
		return "price"
	case len(first.Classes) == 1 && len(first.Classes[0]) > 2 && !strings.ContainsFunc(first.Classes[0], func(r rune) bool { return !unicode.IsLower(r) }):
		return first.Classes[0]
	}
	return "text"
}
