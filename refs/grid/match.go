package grid

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/phrase"
	"tabwire/refs/locator"
)

// matchColumns reports whether the columns that it found are sure to be the ones meant.
func (s *Search) matchColumns(c *candidate, sheet *Sheet) (sure bool) {
	wanted := s.Target.Column
	c.names, c.columns = nil, nil
	if wanted == nil {
		return true
	}
	var all []Column
	for _, x := range sheet.ColumnOrder() {
		all, c.names = append(all, sheet.Columns[x]), append(c.names, sheet.Columns[x].Name)
	}
	c.columns, sure = worded(all, wanted, func(column Column) []string { return []string{column.Name} })
	if number := wanted.Number; number > 0 && !sure {
		c.columns = all[min(number-1, len(all)):min(number, len(all))]
	}
	return sure
}

// matchDrawnRows takes a number, or a whole text that one row in sight has, as a person would. Else any row may be meant.
func (s *Search) matchDrawnRows(c *candidate, sheet *Sheet) (sure bool, err error) {
	wanted := s.Target.Row
	if wanted == nil {
		return true, nil
	}
	if wanted.Number > 0 && wanted.Value != "" && startsWithOwnNumbers(sheet) {
		return false, fault.New("ambiguous", "row=%d may be a row's place, or the number that it starts with", wanted.Number).
			WithHint(`write row="%[1]d" for the row that says so, or row=#%[1]d to count rows`, wanted.Number)
	}
	isNumbered := len(sheet.Rows) > 0 && sheet.Rows[0].Index > 0
	sure = s.matchRows(c, sheet)
	if wanted.Number > 0 && c.home.Down.Partial && !isNumbered {
		c.rows = nil
	}
	if wanted.Number > 0 {
		return len(c.rows) == 1 || !c.home.Down.Partial, nil
	}
	inSight := slices.DeleteFunc(slices.Clone(c.rows), func(row Row) bool { return !c.home.Down.shows(row.Track) })
	return !c.home.Partial() || (sure && s.Nth == nil && len(c.rows) == 1 && len(inSight) == 1), nil
}

func (s *Search) matchRows(c *candidate, sheet *Sheet) (sure bool) {
	wanted := s.Target.Row
	for y := range sheet.Rows {
		sheet.Rows[y].number, sheet.Rows[y].place = cmp.Or(sheet.Rows[y].Index, y+1), y
	}
	c.sheet = sheet
	if wanted.Number > 0 {
		c.rows = slices.DeleteFunc(slices.Clone(sheet.Rows), func(row Row) bool { return row.number != wanted.Number })
		return true
	}
	order := sheet.ColumnOrder()
	c.rows, sure = worded(sheet.Rows, wanted, func(row Row) []string { return textsOf(row, order) })
	return sure
}

func textsOf(row Row, order []int) (texts []string) {
	for _, x := range order {
		if cell := row.cell(x); cell != nil && *cell != "" {
			texts = append(texts, *cell)
		}
	}
	return texts
}

// startsWithOwnNumbers reports whether the first column has numbers that are not the rows' places, as ids are.
func startsWithOwnNumbers(sheet *Sheet) bool {
	order := sheet.ColumnOrder()
	for y, row := range sheet.Rows {
		texts := slices.DeleteFunc(textsOf(row, order), func(text string) bool { return text == "true" || text == "false" })
		if number, err := strconv.Atoi(cmp.Or(texts...)); err == nil && number != cmp.Or(row.Index, y+1) {
			return true
		}
	}
	return false
}

// worded keeps those with a text that is the wanted one or, failing any, that has it as whole words.
func worded[T any](all []T, wanted *locator.Step, texts func(T) []string) (kept []T, whole bool) {
	if wanted.Value == "" {
		return nil, false
	}
	passing := func(test func(string) bool) []T {
		return slices.DeleteFunc(slices.Clone(all), func(each T) bool { return !slices.ContainsFunc(texts(each), test) })
	}
	same := phrase.Fold
	if wanted.Exact {
		same = phrase.Normalize
	}
	value := same(wanted.Value)
	if kept = passing(func(text string) bool { return same(text) == value }); len(kept) > 0 || wanted.Exact {
		return kept, len(kept) > 0
	}
	return passing(func(text string) bool { return strings.Contains(" "+same(text)+" ", " "+value+" ") }), false
}
