package rows

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tabwire/playbooks/vars"
)

// A row may have such a name too, and may equal the sum by chance, but hardly both.
const totalLabels = "total totals grandtotal subtotal sum summe gesamt gesamtsumme gesamtergebnis totale totaal totalt summa suma soma somme " +
	"totalgeneral razem celkem toplam итого всего 合计 合計 总计 總計 集計 합계"

// checkTotal refuses a last row that sums up the others, where no formula says so.
func (f file) checkTotal(table Table) error {
	const leastRows = 2
	above := table.Rows[:len(table.Rows)-1]
	last := table.Rows[len(above)]
	if len(above) < leastRows || !slices.ContainsFunc(last.cells, isTotalLabel) {
		return nil
	}
	for column, cell := range last.cells {
		for _, point := range ".," {
			sum := 0.0
			for _, row := range above {
				if column < len(row.cells) {
					sum += amount(row.cells[column], point)
				}
			}
			// Each amount may have been rounded to cents.
			if sum != 0 && math.Abs(sum-amount(cell, point)) <= 0.005*float64(len(table.Rows)) {
				return f.invalid(last.Line, "this row is the total of those above it").WithHint("remove it")
			}
		}
	}
	return nil
}

func isTotalLabel(cell string) bool {
	return vars.Match(cell, strings.Fields(totalLabels)) != ""
}

// amount reads a number among its currency and grouping marks, or gives 0.
func amount(cell string, point rune) float64 {
	number, _ := strconv.ParseFloat(strings.Map(func(r rune) rune {
		switch {
		case r == point:
			return '.'
		case r == '-' || r == '(':
			return '-'
		case unicode.IsDigit(r):
			return r
		}
		return -1
	}, cell), 64)
	return number
}
