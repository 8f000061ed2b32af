package excel

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// Cell is what is shown at one place.
type Cell struct {
	Text string
	// Problem says why the text is not a value to act on.
	Problem Problem
	// MergedFrom is the number of the row above in which a merged cell begins, or 0. It has that row's text.
	MergedFrom int32
}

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

func (w *Workbook) show(value string, info cellInfo) Cell {
	// Programs that write formulas with made-up results ask for a calculation on loading.
	calculation := w.file.WorkBook.CalcPr
	madeUp := calculation != nil && calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad
	isText := info.kind == "s" || info.kind == "str" || info.kind == "inlineStr"
	switch {
	case info.isTotal:
		return Cell{Text: value, Problem: Total}
	case info.hasFormula && (madeUp || !info.hasValue || (value == "" && !isText)):
		return Cell{Problem: Uncalculated}
	case value == "":
		return Cell{}
	case isText:
		return Cell{Text: w.formats.text(unescape(value), info.style)}
	case info.kind == "e":
		return Cell{Text: value, Problem: ErrorValue}
	case info.kind == "b":
		if truth, err := strconv.ParseBool(value); err == nil {
			return Cell{Text: strings.ToUpper(strconv.FormatBool(truth))}
		}
	case info.kind == "d": // Of ISO 8601, the library reads only the form that ends in Z.
		for _, layout := range []string{"2006-01-02T15:04:05", time.DateOnly} {
			if moment, err := time.Parse(layout, strings.TrimSuffix(value, "Z")); err == nil {
				return w.formats.number(w.formats.days(moment), info.style)
			}
		}
		return Cell{Text: value}
	}
	if number, err := strconv.ParseFloat(strings.TrimSpace(value), 64); err == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
		return w.formats.number(number, info.style)
	}
	return Cell{Text: "#NUM!", Problem: ErrorValue}
}

// AutoSum writes SUM(C2:C9), and a table's total row SUBTOTAL(109,Orders[amount]).
var totalPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:SUM\(|SUBTOTAL\(\d+,)\$?([A-Z]+)\$?\d+:\$?([A-Z]+)\$?\d+\)|^SUBTOTAL\(\d+,[^\[\](:!]*\[[^\[\]]+\]\)$`)
})

func isTotal(formula []byte, column int) bool {
	found := totalPattern().FindSubmatch(formula)
	name, _ := excelize.ColumnNumberToName(column)
	return found != nil && (len(found[1]) == 0 || (string(found[1]) == name && string(found[2]) == name))
}

// A workbook writes what XML cannot hold as _x000D_. The library drops such escapes of emoji and leaves those in a
// formula's result, so they pass it in disguise.
const escapeMark, disguisedMark = "_x", "_\ufdd0"

func disguiseEscapes(file *excelize.File) {
	for name, stored := range file.Pkg.Range {
		if part, _ := stored.([]byte); bytes.Contains(part, []byte(escapeMark)) {
			file.Pkg.Store(name, bytes.ReplaceAll(part, []byte(escapeMark), []byte(disguisedMark)))
		}
	}
}

var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:_x[[:xdigit:]]{4}_)+`) })

func unescape(text string) string {
	if !strings.Contains(text, disguisedMark) {
		return text
	}
	text = strings.ReplaceAll(text, disguisedMark, escapeMark)
	return escapes().ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for digits := range strings.FieldsFuncSeq(run, func(r rune) bool { return r == '_' || r == 'x' }) {
			unit, _ := strconv.ParseUint(digits, 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
