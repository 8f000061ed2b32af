package xlsx

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"tabwire/playbooks/rows/numfmt"
)

// Problem is why a cell holds no value to act on.
type Problem byte

// The problems. Zero is none.
const (
	// ErrorValue is such as #N/A, or the #### of a date that cannot be.
	ErrorValue Problem = iota + 1
	Uncalculated
	// LostDigits is a number too long for a spreadsheet, which has put zeros for its last digits.
	LostDigits
	// MergedAcross is covered by a cell to its left.
	MergedAcross
	// Total adds up its own column.
	Total
)

type storedCell struct {
	Name    string    `xml:"r,attr"`
	Type    string    `xml:"t,attr"`
	Style   uint      `xml:"s,attr"`
	Formula *string   `xml:"f"`
	Value   *string   `xml:"v"`
	Inline  *richText `xml:"is"`
}

func (w *Workbook) show(stored storedCell, column string) (Cell, error) {
	cell, err := w.showValue(stored)
	switch {
	case stored.Formula == nil:
	case isTotal(*stored.Formula, column):
		cell.Problem = Total
	case w.uncalculated || (stored.Inline == nil && (stored.Value == nil || (*stored.Value == "" && stored.Type != "str"))):
		cell = Cell{Problem: Uncalculated}
	}
	return cell, err
}

func (w *Workbook) showValue(stored storedCell) (Cell, error) {
	var format numfmt.Format
	if stored.Style < uint(len(w.formats)) {
		format = *w.formats[stored.Style]
	}
	if stored.Inline != nil {
		return Cell{Text: format.Text(stored.Inline.String())}, nil
	}
	if stored.Value == nil || *stored.Value == "" {
		return Cell{}, nil
	}
	switch value := strings.TrimSpace(*stored.Value); stored.Type {
	case "s":
		if at, err := strconv.Atoi(value); err == nil && at >= 0 && at < len(w.strings) {
			return Cell{Text: format.Text(w.strings[at])}, nil
		}
	case "str", "inlineStr":
		return Cell{Text: format.Text(unescape(*stored.Value))}, nil
	case "b":
		if truth, err := strconv.ParseBool(value); err == nil {
			return Cell{Text: strings.ToUpper(strconv.FormatBool(truth))}, nil
		}
	case "e":
		return Cell{Text: value, Problem: ErrorValue}, nil
	case "d":
		for _, layout := range []string{"2006-01-02T15:04:05", time.DateOnly} {
			if moment, err := time.Parse(layout, strings.TrimSuffix(value, "Z")); err == nil {
				return showNumber(format, numfmt.Days(moment), false), nil
			}
		}
		return Cell{Text: value}, nil
	default:
		if number, err := strconv.ParseFloat(value, 64); err == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
			return showNumber(format, number, w.from1904), nil
		}
		return Cell{Text: "#NUM!", Problem: ErrorValue}, nil
	}
	return Cell{}, fmt.Errorf("the cell %.20q has no valid value", stored.Name)
}

func showNumber(format numfmt.Format, number float64, from1904 bool) Cell {
	text, ok := format.Number(number, from1904)
	switch {
	case !ok:
		return Cell{Text: "####", Problem: ErrorValue}
	case math.Abs(number) >= math.Pow10(numfmt.Digits):
		return Cell{Text: text, Problem: LostDigits}
	}
	return Cell{Text: text}
}

// AutoSum writes SUM(C2:C9), and a table's total row SUBTOTAL(109,Orders[amount]).
var totalPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:SUM\(|SUBTOTAL\(\d+,)\$?([A-Z]+)\$?\d+:\$?([A-Z]+)\$?\d+\)|^SUBTOTAL\(\d+,[^\[\](:!]*\[[^\[\]]+\]\)$`)
})

func isTotal(formula, column string) bool {
	found := totalPattern().FindStringSubmatch(formula)
	return found != nil && (found[1] == "" || (found[1] == column && found[2] == column))
}
