package locator

import (
	"strconv"
	"strings"
)

// Cell is a target with row=, col= or both: a table's cell, its row, or its column's header.
type Cell struct {
	Source string
	// Scope finds the table, or is nil for any.
	Scope *Locator
	// Row and Column have a text as their Value, a place from 1 as their Number, or both where bare digits could be either.
	Row, Column *Step
	// Rest searches inside what they name.
	Rest []Step
}

func isCellEngine(engine string) bool {
	return engine == "row" || engine == "col" || engine == "column"
}

func parseCellStep(engine, value string) (step Step, problem string) {
	step.Engine = strings.TrimSuffix(engine, "umn")
	if step.Value, step.Exact = unquote(strings.TrimSpace(value)); step.Exact {
		return step, ""
	}
	digits, counts := strings.CutPrefix(step.Value, "#")
	number, err := strconv.ParseUint(digits, 10, 31)
	switch {
	case strings.Contains(step.Value, "col=") || strings.Contains(step.Value, "column=") || strings.Contains(step.Value, "row="):
		return step, "join the row and the column as in row=Ada >> col=Status"
	case err == nil && counts && number == 0:
		return step, "rows and columns count from 1"
	case err == nil && counts:
		step.Value, step.Number = "", int(number)
	case err == nil && digits[0] != '0':
		step.Number = int(number)
	}
	return step, ""
}

// Cell returns the parts of a target that names a row or a column.
func (l Locator) Cell() (cell Cell, isCell bool) {
	for i, step := range l.Steps {
		if !isCellEngine(step.Engine) {
			continue
		}
		if cell.Source = l.Source; i > 0 {
			cell.Scope = &Locator{Steps: l.Steps[:i]}
		}
		for ; i < len(l.Steps) && isCellEngine(l.Steps[i].Engine); i++ {
			if l.Steps[i].Engine == "row" {
				cell.Row = &l.Steps[i]
			} else {
				cell.Column = &l.Steps[i]
			}
		}
		cell.Rest = l.Steps[i:]
		return cell, true
	}
	return cell, false
}

// cellProblem refuses a second row or column, which would else be passed over.
func cellProblem(earlier []Step, step Step) string {
	for i, each := range earlier {
		if isCellEngine(step.Engine) && isCellEngine(each.Engine) && (each.Engine == step.Engine || i != len(earlier)-1) {
			return "it takes one row= and one col=, one right after the other"
		}
	}
	return ""
}
