package look

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/extract"
)

type extractData struct {
	Rows            extract.Table `json:"rows"`
	Columns         []string      `json:"columns"`
	Pages           int           `json:"pages"`
	Total           int           `json:"total,omitempty"`
	More            *bool         `json:"more"`
	MoreUnknown     string        `json:"more_unknown,omitempty"`
	UnmatchedFields []string      `json:"unmatched_fields,omitempty"`
	CSV             string        `json:"csv,omitempty"`
}

func (e *extraction) table() extract.Table {
	table := e.harvest.Table(e.limit)
	if e.Column != nil {
		table, _ = table.Only(e.Column)
	}
	return table.Map(e.env.Secrets.Redact)
}

func (e *extraction) unknownColumns() error {
	table := e.harvest.Table(1)
	if _, unknown := table.Only(e.Column); unknown != nil && len(table.Rows) > 0 {
		return fault.New("not_found", "no column is called %s; there are %s", quote.Text(unknown[0]), quote.Line(strings.Join(table.Columns, ", "))).
			WithHint("give --column one of these")
	}
	return nil
}

func (e *extraction) text(table extract.Table) string {
	if e.CSV {
		return table.CSV()
	}
	text, _ := table.MarshalJSON()
	return string(text)
}

// fitting counts the rows whose text is within the budget. The first always is.
func (e *extraction) fitting(table extract.Table) int {
	if e.budget == 0 || len(table.Rows) == 0 {
		return len(table.Rows)
	}
	return 1 + sort.Search(min(len(table.Rows)-1, e.budget), func(i int) bool {
		return utf8.RuneCountInString(e.text(extract.Table{Columns: table.Columns, Rows: table.Rows[:i+2]})) > e.budget
	})
}

// isCut reports whether rows have been read that will not be printed.
func (e *extraction) isCut() bool {
	return (e.limit > 0 && e.harvest.Len() > e.limit) || (e.budget > 0 && e.fitting(e.table()) < e.harvest.Len())
}

func (e *extraction) result() verb.Result {
	h, table, rest := e.harvest, e.table(), e.rest
	data := extractData{Columns: table.Columns, Pages: e.pages, Total: h.Total()}
	var notes []string
	if unfilled := table.Unfilled(); e.Field != nil && unfilled != nil {
		data.UnmatchedFields = unfilled
		notes = append(notes, "no row has "+quote.Line(strings.Join(unfilled, ", ")))
	}
	printed := e.fitting(table)
	overBudget := printed < len(table.Rows)
	table.Rows = table.Rows[:printed]
	switch {
	case overBudget:
		rest.More, notes = new(true), append(notes, "cut short: add --all for every row")
	case printed < h.Len() || (printed == e.limit && trueOrNil(rest.More) != nil):
		rest.More, notes = new(true), append(notes, "more remain beyond --limit")
	case rest.More == nil && rest.Why != "":
		data.MoreUnknown, notes = rest.Why, append(notes, "more may remain: "+rest.Why)
	case rest.More != nil && *rest.More:
		notes = append(notes, "more remain: "+rest.Why)
	case rest.More != nil && e.Pages != nil:
		notes = append(notes, "no more remain")
	}
	count := verb.Counted(printed, "row")
	if data.Total > printed {
		count = fmt.Sprintf("%d of %d rows", printed, data.Total)
	}
	if notes != nil && !e.env.Options.JSON && e.env.Step == nil {
		_, _ = fmt.Fprintf(e.env.Err, "%s from %s; %s\n", count, verb.Counted(e.pages, "page"), strings.Join(notes, "; "))
	}
	data.Rows, data.More = table, rest.More
	text := e.text(table)
	result := verb.Result{Text: quote.Block(text), Value: table}
	if e.CSV {
		data.CSV, result.Value = text, text
	}
	// On stdout too, so that a program which takes the text for the whole cannot miss it.
	if overBudget {
		result.Text += fmt.Sprintf("\n[%s; more: the same with --from %d, or all with --all, --json or > FILE]", count, h.RowAfter(printed))
	}
	result.Data = data
	return result
}
