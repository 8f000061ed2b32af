package rows

import (
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks/rows/excel"
	"tabwire/playbooks/vars"
)

// HiddenRows is what to do with the rows that a sheet hides. A filter may be meant or forgotten, so with no choice
// they are refused.
type HiddenRows string

// The choices.
const (
	SkipHidden HiddenRows = "skip"
	RunHidden  HiddenRows = "run"
)

// sheet is one that has a header.
type sheet struct {
	name string
	header
	body []excel.Row
}

func (f file) readWorkbook(content []byte) (Table, error) {
	book, err := excel.Open(f.name, content)
	if err != nil {
		return Table{}, err
	}
	candidates, err := f.sheetsOf(book)
	if err != nil {
		return Table{}, err
	}
	var found []sheet
	hasHeader := false
	for _, candidate := range candidates {
		rows, err := book.Rows(candidate)
		if err != nil {
			return Table{}, err
		}
		read := f.asSheet(candidate.Name, rows)
		if hasHeader = hasHeader || read.named > 0; read.named > 0 && len(read.body) > 0 {
			found = append(found, read)
		}
	}
	switch {
	case !hasHeader:
		return Table{}, f.noColumns(1)
	case len(found) == 0:
		return Table{}, nil
	case len(found) > 1:
		return Table{}, fault.New("invalid_rows", "%s has rows for this playbook on several sheets: %s", f.name, listed(found, func(s sheet) string { return s.name })).
			WithHint("choose one, as with --sheet %s", quote.Shell(found[0].name))
	}
	return f.readSheet(found[0])
}

// sheetsOf returns the sheet that was named, or else those that are not hidden.
func (f file) sheetsOf(book *excel.Workbook) ([]excel.Sheet, error) {
	if f.Sheet == "" {
		return slices.DeleteFunc(slices.Clone(book.Sheets), func(s excel.Sheet) bool { return s.Hidden }), nil
	}
	// As in a formula, letter case does not count.
	if at := slices.IndexFunc(book.Sheets, func(s excel.Sheet) bool { return strings.EqualFold(s.Name, f.Sheet) }); at >= 0 {
		return book.Sheets[at : at+1], nil
	}
	return nil, fault.New("invalid_rows", "%s has no sheet %s", f.name, quote.Text(f.Sheet)).
		WithHint("its sheets are %s", listed(book.Sheets, func(s excel.Sheet) string { return s.Name }))
}

func listed[T any](sheets []T, nameOf func(T) string) string {
	names := make([]string, len(sheets))
	for i, each := range sheets {
		names[i] = quote.Text(nameOf(each))
	}
	return quote.Clip(strings.Join(names, ", "), 300)
}

func (f file) asSheet(name string, rows []excel.Row) sheet {
	found := sheet{name: name, header: f.findHeader(func(yield func(int, []string) bool) {
		for _, row := range rows {
			if !yield(row.Number, textsOf(row, len(row.Cells))) {
				return
			}
		}
	})}
	found.body = slices.DeleteFunc(rows, func(row excel.Row) bool {
		// A header may be merged over several rows, and so may all of a record.
		inHeader := slices.ContainsFunc(row.Cells, func(cell excel.Cell) bool {
			return cell.MergedFrom > 0 && int(cell.MergedFrom) <= found.line && vars.Match(cell.Text, f.variables) != ""
		})
		return row.Number <= found.line || inHeader || !slices.ContainsFunc(row.Cells, func(cell excel.Cell) bool {
			return cell.MergedFrom == 0 && (strings.TrimSpace(cell.Text) != "" || cell.Problem == excel.Uncalculated)
		})
	})
	return found
}

func textsOf(row excel.Row, width int) []string {
	texts := make([]string, width)
	for i, cell := range row.Cells[:min(width, len(row.Cells))] {
		texts[i] = cell.Text
	}
	return texts
}

func (f file) readSheet(from sheet) (Table, error) {
	if len(from.headings)*len(from.body) > excel.MaxCells {
		return Table{}, fault.New("over_limit", "%s is over the limit of %d cells", f.name, excel.MaxCells).WithHint("split it into smaller files")
	}
	rows, err := f.newBuilder(from.line, from.headings)
	if err != nil {
		return Table{}, err
	}
	for _, row := range from.body {
		switch {
		case row.Hidden && f.HiddenRows == SkipHidden:
			continue
		case row.Hidden && f.HiddenRows != RunHidden:
			return Table{}, f.invalid(row.Number, "this row is hidden in the sheet, by a filter or by hand").
				WithHint("add --hidden-rows skip to run only the rows that are shown, or --hidden-rows run to run all")
		}
		if err := f.checkCells(row, rows.names); err != nil {
			return Table{}, err
		}
		if err := rows.add(row.Number, textsOf(row, len(from.headings))); err != nil {
			return Table{}, err
		}
	}
	rows.table.Sheet = from.name
	return rows.table, nil
}

// checkCells refuses a row that would give a variable something else than a value.
func (f file) checkCells(row excel.Row, names []string) error {
	for i, cell := range row.Cells[:min(len(names), len(row.Cells))] {
		refuse := func(problem, hint string) error {
			return f.invalid(row.Number, "the cell %s %s", row.CellName(i), problem).WithHint("%s", hint)
		}
		switch {
		case cell.Problem == excel.Total:
			return refuse("adds up its column, so this row is a total", "remove the row, or hide it and add --hidden-rows skip")
		case names[i] == "":
		case cell.Problem == excel.ErrorValue:
			return refuse("shows "+quote.Line(quote.Clip(cell.Text, 20)), "correct it, or remove the row")
		case cell.Problem == excel.Uncalculated:
			return refuse("has a formula that was never calculated", "open the file in a spreadsheet, calculate it and save it")
		case cell.Problem == excel.LostDigits:
			return refuse("has a number of more than 15 digits, of which a spreadsheet loses the last", "format the column as text, and enter its values again")
		case cell.Problem == excel.MergedAcross:
			return refuse("is merged with the one to its left", "unmerge them, or remove the row if it is a heading or a note")
		}
	}
	return nil
}
