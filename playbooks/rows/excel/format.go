package excel

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

const (
	keptDigits = 15        // A spreadsheet keeps no more of a number. Any further ones are noise, as in 0.1 + 0.2.
	lastDay    = 2_958_465 // 9999-12-31
	daysTo1904 = 1462
)

// formatter has the library show each value in the one cell of a scratch workbook, so that value and format can be
// corrected first. The library has no call that formats a value by itself.
type formatter struct {
	scratch  *excelize.File
	byStyle  []format
	from1904 bool
}

const scratchSheet, scratchCell, customID = "Sheet1", "A1", 164

func newFormatter(book *excelize.File) (*formatter, error) {
	f := &formatter{
		scratch:  excelize.NewFile(),
		from1904: book.WorkBook.WorkbookPr != nil && book.WorkBook.WorkbookPr.Date1904,
	}
	custom := map[int]format{}
	if book.Styles.NumFmts != nil {
		for _, each := range book.Styles.NumFmts.NumFmt {
			custom[each.NumFmtID] = customFormat(each.FormatCode)
		}
	}
	if book.Styles.CellXfs != nil {
		for _, style := range book.Styles.CellXfs.Xf {
			id := *cmp.Or(style.NumFmtID, new(0))
			if _, ok := custom[id]; !ok {
				custom[id] = builtInFormat(id)
			}
			f.byStyle = append(f.byStyle, custom[id])
		}
	}
	if len(f.byStyle) == 0 {
		f.byStyle = []format{{}}
	}
	style, err := f.scratch.NewStyle(&excelize.Style{CustomNumFmt: new(isoDate)})
	return f, cmp.Or(err, f.scratch.SetCellStyle(scratchSheet, scratchCell, scratchCell, style))
}

// apply cannot fail, since the scratch cell exists.
func (f *formatter) apply(s section, value any) string {
	if text, isText := value.(string); isText && (s.code == "" || s.code == "@") {
		return text
	}
	f.scratch.Styles.CellXfs.Xf[1].NumFmtID = new(cmp.Or(s.builtIn, customID))
	f.scratch.Styles.NumFmts.NumFmt[0].FormatCode = s.code
	_ = f.scratch.SetCellValue(scratchSheet, scratchCell, value)
	shown, _ := f.scratch.GetCellValue(scratchSheet, scratchCell)
	return shown
}

func (f *formatter) text(value string, style int) string {
	return f.apply(f.byStyle[style].text, value)
}

func (f *formatter) number(value float64, style int) Cell {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', keptDigits-1, 64), 64)
	format := f.byStyle[style]
	s, hasOwnSign := format.sectionFor(value)
	switch {
	case s.isDate && (value < 0 || value >= lastDay+1):
		return Cell{Text: "####", Problem: ErrorValue}
	case s.isDate:
		return Cell{Text: f.date(s, value)}
	case math.Abs(value) >= math.Pow10(keptDigits):
		return Cell{Text: decimal(value), Problem: LostDigits}
	case hasOwnSign:
		// A colour may be all that marks a negative number, and text has none.
		if shown := f.amount(s, -value); shown != decimal(-value) && shown != f.amount(format.numbers[0], -value) {
			return Cell{Text: shown}
		}
	}
	return Cell{Text: f.amount(s, value)}
}

// decimal has every digit, where a sheet shortens what does not fit the column. Adding 0 drops the sign of -0.
func decimal(value float64) string { return strconv.FormatFloat(value+0, 'f', -1, 64) }

func (f *formatter) amount(s section, value float64) string {
	switch {
	case s.isPlain:
		return decimal(value)
	case s.isGeneral:
		return strings.TrimSpace(f.apply(s, decimal(value)))
	case s.code == "" && s.builtIn == 0:
		return ""
	}
	shown := f.apply(s, value)
	// The library rounds in binary, and so shows 1.005 as 1.00. Two nudges agree unless the format is long enough to show them.
	if digits := significant(decimal(value)); strings.HasSuffix(digits, "5") && len(digits) < keptDigits-1 {
		if nudged := f.apply(s, value*(1+2e-14)); significant(nudged) != significant(shown) && nudged == f.apply(s, value*(1+4e-14)) {
			shown = nudged
		}
	}
	switch digits := significant(shown); {
	case len(digits) > keptDigits && value != math.Trunc(value):
		return decimal(value)
	case digits == "" && value < 0:
		shown = strings.TrimPrefix(shown, "-")
	}
	return strings.TrimSpace(shown)
}

// significant is a text's digits, from the first to the last that is not 0.
func significant(text string) string {
	return strings.Trim(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), ""), "0")
}

func (f *formatter) date(s section, days float64) string {
	isTimeOfDay := days < 1
	if f.from1904 && !s.isDuration {
		days += daysTo1904
	}
	switch {
	case s.isPlain && isTimeOfDay:
		return f.apply(section{code: isoTime}, days)
	case s.isPlain:
		return strings.TrimSuffix(f.apply(section{code: isoDate + " " + isoTime}, days), " 00:00:00")
	}
	// The library drops or truncates the fraction of a second, so it gets that as a literal.
	const secondsPerDay = 24 * 60 * 60
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(days*secondsPerDay, 'f', s.secondDigits, 64), ".")
	if fraction != "" {
		s.code = strings.Replace(s.code, "."+strings.Repeat("0", s.secondDigits), escaped("."+fraction), 1)
	}
	seconds, _ := strconv.ParseFloat(whole, 64)
	return strings.TrimSpace(f.apply(s, (seconds+0.01)/secondsPerDay))
}

// days is the number that the workbook has for a moment since March 1900.
func (f *formatter) days(moment time.Time) float64 {
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if f.from1904 {
		epoch = epoch.AddDate(0, 0, daysTo1904)
	}
	return float64(moment.UnixMilli()-epoch.UnixMilli()) / float64(24*time.Hour.Milliseconds())
}
